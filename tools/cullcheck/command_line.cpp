#include "tools/cullcheck/command_line.h"

#include <fmt/format.h>

#include <csignal>
#include <new>

#include "libcull/report/text.h"
#include "libcull/scene/error.h"
#include "tools/cullcheck/commands.h"

namespace cull::cli {
namespace {

int fail(ExitCode code, std::string_view message) {
  std::fputs(fmt::format("cullcheck: {}\n", printable(message)).c_str(), stderr);
  return code;
}

int dispatch(int argc, const char* const* argv) {
  CLI::App app("Replays occlusion culling and judges it against ray-traced truth.", "cullcheck");
  app.set_version_flag("--version", CULLCHECK_VERSION);
  app.require_subcommand(0, 1);
  app.footer(
      "Exit codes: 0 pass, 1 the culling failed, 2 bad usage or input, 3 backend or internal "
      "failure.");
  Invocation invocation{argv[0]};
  add_run_command(app, invocation);
  add_explain_command(app, invocation);
  add_prove_command(app, invocation);
  add_audit_command(app, invocation);
  add_sweep_command(app, invocation);
  add_golden_command(app, invocation);
  add_bake_command(app);
  add_info_command(app);
  add_recipes_command(app);
  add_export_command(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(kBadInput, fmt::format("{} (see --help)", error.what()));
  }
  if (!app.get_subcommands().empty()) return invocation.exit_code;
  std::fputs(app.help().c_str(), stderr);
  return kBadInput;
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw SystemError("cannot write to the standard output: {}", std::strerror(errno));
  }
}

void print_warnings(const Scene& scene) {
  for (const std::string& warning : scene.warnings) {
    fmt::print(stderr, "cullcheck: warning: {}\n", printable(warning));
  }
}

int run_command_line(int argc, const char* const* argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // A file past its size limit then fails like a full disk.
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    return fail(kBadInput, error.what());
  } catch (const std::bad_alloc&) {
    return fail(kInternalFailure, "out of memory");
  } catch (const std::exception& error) {
    return fail(kInternalFailure, error.what());
  }
}

}  // namespace cull::cli
