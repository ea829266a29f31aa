#include <algorithm>
#include <set>

#include "libcull/report/audit_report.h"
#include "libcull/report/explain_report.h"
#include "tools/cullcheck/commands.h"
#include "tools/cullcheck/progress.h"

namespace cull::cli {
namespace {

struct ExplainArguments {
  JobOptions job;
  Question question;
  AuditOptions audit;
  std::filesystem::path folder;
  bool json = false;
};

std::vector<Explanation> explain_with_progress(const Job& job, const Question& question) {
  Progress progress;
  return explain(job, question, {&progress});
}

ExitCode explain_job(const ExplainArguments& arguments) {
  const Job job(arguments.job);
  print_warnings(job.scene());
  const std::vector<Explanation> explanations = explain_with_progress(job, arguments.question);
  std::vector<std::filesystem::path> pictures;
  if (!arguments.folder.empty()) {
    pictures = write_explanation_pictures(job, explanations, arguments.folder);
  }
  print(arguments.json ? explanation_json(job, explanations, pictures)
                       : explanation_text(job, explanations, pictures));
  if (!arguments.json && pictures.empty()) print("Add --out DIR for a picture.\n");
  return std::ranges::any_of(explanations, &Explanation::is_false_cull) ? kCullingFailed : kPass;
}

ExitCode explain_capture(const ExplainArguments& arguments) {
  const Audit audit(read_capture(arguments.job.scene), arguments.audit);
  const BoundExplanation story = audit.explain(arguments.question);
  std::filesystem::path picture;
  if (!arguments.folder.empty()) picture = write_bound_picture(audit, story, arguments.folder);
  print(arguments.json ? bound_json(audit, story, picture) : bound_text(audit, story, picture));
  return story.is_unjustified() ? kCullingFailed : kPass;
}

ExitCode explain_either(const CLI::App& command, const ExplainArguments& arguments) {
  if (!is_capture(arguments.job.scene)) {
    if (command.count("--frame") == 0) throw CLI::RequiredError("--frame");
    if (arguments.audit.tolerance) throw InputError("--tolerance is only for a capture");
    return explain_job(arguments);
  }
  const std::set<std::string> usable{"scene",     "--object", "--pixel", "--tolerance",
                                     "--threads", "--out",    "--json"};
  for (const CLI::Option* option : command.parse_order()) {
    const std::string name = option->get_name();
    if (usable.contains(name) || (name == "--frame" && arguments.question.frame == 0)) continue;
    throw InputError("{} does not apply to a capture, which is one frame of an engine", name);
  }
  return explain_capture(arguments);
}

}  // namespace

void add_explain_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<ExplainArguments>();
  Question& question = arguments->question;
  CLI::App& command = *app.add_subcommand(
      "explain", "Tell one decision step by step, in a scene or a capture.toml");
  command.add_option("--frame", question.frame, "Counted from 0; needed for a scene");
  command.add_option("--object", question.object, "The object to explain")->type_name("ID_OR_NAME");
  command.add_option("--cluster", question.cluster,
                     "Which of its clusters; by default the one that lost or shows the most");
  command
      .add_option_function<std::string>(
          "--pixel", [&question](const std::string& text) { question.pixel = parse_pixel(text); },
          "Explain whatever really shows here; 0,0 is top left")
      ->type_name("X,Y");
  command.add_option("--view", question.view, "Which view, if the path has several")
      ->type_name("NAME");
  command.add_option("--tolerance", arguments->audit.tolerance, "For a capture, as in audit");
  add_job_options(command, arguments->job);
  command.add_option("--out", arguments->folder, "Write a picture here")->type_name("DIR");
  command.add_flag("--json", arguments->json, "Print JSON, and nothing else on stdout");
  command.callback([arguments, &command, &invocation] {
    invocation.exit_code = explain_either(command, *arguments);
  });
}

}  // namespace cull::cli
