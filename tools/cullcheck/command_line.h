#pragma once

namespace cull::cli {

/// The whole `cullcheck` command. Returns its exit code, having reported any error on stderr.
int run_command_line(int argc, const char* const* argv);

}  // namespace cull::cli
