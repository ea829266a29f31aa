#include "libcull/analysis/sweep/sweep.h"

#include "libcull/report/sweep/sweep_report.h"
#include "libcull/report/text.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct SweepArguments {
  std::vector<std::string> scenes;
  std::vector<std::string> paths;
  JobOptions job;
  SweepOptions sweep{.folder = "out/sweep"};
  bool json = false;
};

void finish_with_progress(Sweep& sweep) {
  sweep.pending();
  if (sweep.resumed() > 0) {
    fmt::print(stderr, "cullcheck: resuming with {} done\n", counted(sweep.resumed(), "task"));
  }
  while (!sweep.pending().empty()) {
    Progress progress(sweep.is_proving() ? "proof step" : "frame");
    run_round(sweep, std::array<Observer*, 1>{&progress});
  }
}

std::string sweep_files_note(const SweepResult& result, const std::filesystem::path& folder) {
  const std::string place = printable(folder.string());
  if (result.best() != nullptr) {
    return fmt::format("\n{}, front.png and sweep.json are in {}\n", kBestRecipeFile, place);
  }
  const bool has_old_best = std::filesystem::exists(folder / kBestRecipeFile);
  return fmt::format("\nfront.png and sweep.json are in {}{}\n", place,
                     has_old_best ? ". The recipe there is from an earlier sweep" : "");
}

ExitCode run_sweep(const SweepArguments& arguments) {
  const SweepJobs jobs = open_sweep_jobs(arguments.job, arguments.scenes, arguments.paths);
  for (const auto& job : jobs) print_warnings(job->scene());
  Sweep sweep(jobs, arguments.sweep);
  finish_with_progress(sweep);
  const SweepResult& result = sweep.result();
  write_sweep(result, arguments.sweep.folder);
  sweep.delete_journal();
  print(arguments.json ? sweep_json(result)
                       : sweep_text(result) + sweep_files_note(result, arguments.sweep.folder));
  return result.best() != nullptr ? kPass : kCullingFailed;
}

}  // namespace

void add_sweep_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<SweepArguments>();
  SweepOptions& options = arguments->sweep;
  CLI::App& command = *app.add_subcommand(
      "sweep", "Search settings; print the safe trade-off front and save the best recipe");
  command.add_option("scenes", arguments->scenes, "Files or generated scenes")->required();
  command.add_option("--path", arguments->paths, "Camera rows; one for each scene, in their order")
      ->allow_extra_args(false)
      ->type_name("FILE.csv");
  command
      .add_option("--grid", options.grid,
                  "Repeatable. A setting's values to try: 2,3,4 or 2..8 or 0..1:0.25 or '*'")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUES");
  add_replay_options(command, arguments->job);
  const CLI::Range count(int64_t{0}, INT64_MAX, "0 or more");
  command.add_option("--max-pops", options.budgets.pops, "Allow this many pops; none by default")
      ->check(count);
  command
      .add_option("--max-pop-pixels", options.budgets.pop_pixels,
                  "Allow only pops up to this size; any number, unless --max-pops is given")
      ->check(count);
  command
      .add_option("--max-bytes", options.budgets.bytes,
                  "The memory budget of one view's pyramid, such as 700000, 2MB or 512KiB")
      ->transform(CLI::AsSizeValue(true).description(""))
      ->type_name("SIZE");
  command
      .add_option("--out", options.folder,
                  "For the best recipe, the plot, the result and the journal; out/sweep by default")
      ->type_name("DIR");
  command.add_flag("--json", arguments->json,
                   "Print the result as JSON, and nothing else on stdout");
  command.callback([arguments, &invocation] { invocation.exit_code = run_sweep(*arguments); });
}

}  // namespace cull::cli
