#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <string_view>

#include "libcull/analysis/job.h"
#include "libcull/io/size_text.h"

namespace cull::cli {

enum ExitCode : int { kPass = 0, kCullingFailed = 1, kBadInput = 2, kInternalFailure = 3 };

/// What the subcommands share. The one that runs sets the exit code.
struct Invocation {
  std::string program;
  ExitCode exit_code = kPass;
};

void add_run_command(CLI::App& app, Invocation& invocation);
void add_explain_command(CLI::App& app, Invocation& invocation);
void add_prove_command(CLI::App& app, Invocation& invocation);
void add_audit_command(CLI::App& app, Invocation& invocation);
void add_sweep_command(CLI::App& app, Invocation& invocation);
void add_golden_command(CLI::App& app, Invocation& invocation);
void add_bake_command(CLI::App& app);
void add_info_command(CLI::App& app);
void add_recipes_command(CLI::App& app);
void add_export_command(CLI::App& app);

void add_scene_argument(CLI::App& command, std::string& scene);
/// The scene and all that decides a verdict.
void add_job_options(CLI::App& command, JobOptions& options);
/// Those that are not about one scene or the truth.
void add_replay_options(CLI::App& command, JobOptions& options);
/// Of those, the recipes, their settings, the unit and the roles. `help` is for --recipe.
void add_recipe_options(CLI::App& command, JobOptions& options, const char* help);
/// Of those, the backend, the device and the threads.
void add_backend_options(CLI::App& command, JobOptions& options);
void add_threads_option(CLI::App& command);

/// To stdout. Throws SystemError if that fails, as on a full disk.
void print(std::string_view text);
/// To stderr.
void print_warnings(const Scene& scene);

}  // namespace cull::cli
