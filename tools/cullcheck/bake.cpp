#include "libcull/analysis/bake/bake.h"

#include "libcull/report/bake_report.h"
#include "libcull/report/text.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct BakeArguments {
  JobOptions job;
  std::filesystem::path out;
  bool json = false;
};

void run_bake(BakeArguments arguments) {
  if (arguments.job.recipes.empty()) arguments.job.recipes = {"pvs"};
  const auto job = std::make_shared<const Job>(arguments.job);
  print_warnings(job->scene());
  Bake bake(job, arguments.out);
  bake.pending();
  if (bake.resumed() > 0)
    fmt::print(stderr, "cullcheck: resuming with {} done\n", counted(bake.resumed(), "task"));
  {
    Progress progress("cell");
    run_locally(bake, std::array<Observer*, 1>{&progress});
  }
  print(arguments.json ? bake_json(bake.finish()) : bake_text(bake.finish()));
}

}  // namespace

void add_bake_command(CLI::App& app) {
  const auto arguments = std::make_shared<BakeArguments>();
  CLI::App& command = *app.add_subcommand(
      "bake", "Precompute what each cell of a scene can see, for the recipe pvs");
  add_scene_argument(command, arguments->job.scene);
  add_recipe_options(command, arguments->job, "pvs by default");
  command
      .add_option("--out", arguments->out,
                  "A folder for SCENE.pvs, or a file NAME.pvs; by default the recipe's pvs.file, "
                  "or the folder out")
      ->type_name("DIR_OR_FILE");
  command.add_flag("--json", arguments->json,
                   "Print the result as JSON, and nothing else on stdout");
  add_threads_option(command);
  command.callback([arguments] { run_bake(*arguments); });
}

}  // namespace cull::cli
