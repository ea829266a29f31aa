#include "libcull/report/audit_report.h"
#include "libcull/report/text.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {
namespace {

struct AuditArguments {
  std::filesystem::path capture;
  AuditOptions options;
  std::filesystem::path folder;
  bool json = false;
};

ExitCode audit_capture(const AuditArguments& arguments, const std::string& program) {
  const Audit audit(read_capture(arguments.capture), arguments.options);
  const AuditResult result = audit.run();
  if (!arguments.folder.empty()) write_audit(audit, result, arguments.folder);
  print(arguments.json ? audit_json(audit, result) : audit_text(audit, result, program));
  if (!arguments.json && !arguments.folder.empty()) {
    print(fmt::format("\nThe result and the pictures are in {}\n",
                      printable(arguments.folder.string())));
  }
  if (result.has_faults()) return kCullingFailed;
  return result.passes() ? kPass : kBadInput;
}

}  // namespace

void add_audit_command(CLI::App& app, Invocation& invocation) {
  const auto arguments = std::make_shared<AuditArguments>();
  CLI::App& command =
      *app.add_subcommand("audit", "Check a frame captured from an engine; needs no meshes");
  command.add_option("capture", arguments->capture, "A capture.toml, or its folder")->required();
  command.add_option("--tolerance", arguments->options.tolerance,
                     "Depths this share of the distance apart are a tie; 0.0001 by default");
  add_threads_option(command);
  command.add_option("--out", arguments->folder, "Write audit.json and pictures here")
      ->type_name("DIR");
  command.add_flag("--json", arguments->json, "Print JSON, and nothing else on stdout");
  command.callback([arguments, &invocation] {
    invocation.exit_code = audit_capture(*arguments, invocation.program);
  });
}

}  // namespace cull::cli
