#include <algorithm>

#include "libcull/report/golden/golden_report.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct GoldenArguments {
  GoldenOptions options;
  JobOptions machine;
  bool json = false;
};

std::vector<GoldenReport> run_goldens_with_progress(GoldenArguments arguments) {
  arguments.options.backend = arguments.machine.backend;
  arguments.options.device = arguments.machine.device;
  Progress progress;
  return run_golden_folder(arguments.options, std::array<Observer*, 1>{&progress});
}

void add_golden_action(CLI::App& command, GoldenAction action, Invocation& invocation) {
  const auto arguments = std::make_shared<GoldenArguments>();
  GoldenOptions& options = arguments->options;
  options.action = action;
  command.add_option("folder", options.folder, "Holds the cases, each a TOML file")
      ->type_name("DIR")
      ->required();
  command.add_option("--case", options.cases, "Repeatable; all by default")
      ->allow_extra_args(false)
      ->type_name("NAME");
  add_backend_options(command, arguments->machine);
  command.add_option("--out", options.out, "For the pictures of failures; out/golden by default")
      ->type_name("DIR");
  command.add_flag("--json", arguments->json,
                   "Print the result as JSON, and nothing else on stdout");
  command.callback([arguments, &invocation] {
    const std::vector<GoldenReport> reports = run_goldens_with_progress(*arguments);
    print(arguments->json ? golden_json(reports) : golden_text(reports));
    invocation.exit_code =
        std::ranges::all_of(reports, &GoldenReport::passes) ? kPass : kCullingFailed;
  });
}

}  // namespace

void add_golden_command(CLI::App& app, Invocation& invocation) {
  CLI::App& command = *app.add_subcommand("golden", "Golden-image regression");
  command.require_subcommand(1);
  add_golden_action(
      *command.add_subcommand("check", "Compare ids, depth, pyramid and verdicts with the goldens"),
      GoldenAction::check, invocation);
  add_golden_action(
      *command.add_subcommand("accept", "Make today's results the goldens, and remove stale ones"),
      GoldenAction::accept, invocation);
}

}  // namespace cull::cli
