#include "libcull/report/result_json.h"
#include "libcull/report/run_outputs.h"
#include "libcull/report/summary_text.h"
#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct RunArguments {
  JobOptions job;
  OutputPaths outputs;
  bool json = false;
};

Result run_with_progress(const Job& job, std::vector<Observer*> observers) {
  Progress progress;
  observers.push_back(&progress);
  return job.run(observers);
}

ExitCode run_job(const RunArguments& arguments, const std::string& program) {
  const Job job(arguments.job);
  print_warnings(job.scene());
  RunOutputs outputs(job, arguments.outputs);
  const Result result = run_with_progress(job, outputs.observers());
  outputs.commit(result, program);
  for (size_t i = job.scene().warnings.size(); i < result.warnings.size(); ++i) {
    fmt::print(stderr, "cullcheck: warning: {}\n", printable(result.warnings[i]));
  }
  if (arguments.json) {
    print(result_json(result, job.options(), program));
  } else {
    print(summary_text(result, job.options(), program));
    if (!arguments.outputs.folder.empty()) {
      print(fmt::format("\nThe report, with the result and the pictures beside it: {}\n",
                        printable((arguments.outputs.folder / "report.html").string())));
    }
  }
  return result.passes() ? kPass : kCullingFailed;
}

}  // namespace

void add_run_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<RunArguments>();
  CLI::App& command =
      *app.add_subcommand("run", "Validate one or more recipes along a camera path");
  add_job_options(command, arguments->job);
  command.add_option("--min-efficiency", arguments->job.min_efficiency,
                     "Also fail below this share, such as 0.7");
  command
      .add_option("--baseline", arguments->job.baseline,
                  "Fail only on false culls that are new, larger or longer than these")
      ->type_name("FILE.json");
  command
      .add_option("--write-baseline", arguments->job.write_baseline,
                  "Accept this run's false culls, and store them")
      ->type_name("FILE.json");
  command
      .add_option("--out", arguments->outputs.folder,
                  "Write report.html, result.json, junit.xml and pictures here")
      ->type_name("DIR");
  command.add_flag("--json", arguments->json,
                   "Print the result as JSON, and nothing else on stdout");
  command
      .add_option("--table", arguments->outputs.table,
                  "Write a row for each recipe, frame and object")
      ->type_name("FILE.csv");
  command
      .add_option("--cluster-table", arguments->outputs.cluster_table, "The same for each cluster")
      ->type_name("FILE.csv");
  CLI::Option* capture =
      command
          .add_option("--capture", arguments->outputs.captures,
                      "Write every frame judged as a capture for audit; choose them with --range")
          ->type_name("DIR");
  command
      .add_option("--capture-as", arguments->outputs.capture_style,
                  "Their format and conventions, such as dds,d24s8,standard,bottom-left")
      ->type_name("WORDS")
      ->needs(capture);
  command.callback(
      [arguments, &invocation] { invocation.exit_code = run_job(*arguments, invocation.program); });
}

}  // namespace cull::cli
