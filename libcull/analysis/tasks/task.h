// For the authors of split jobs: what goes into tasks and answers.
#pragma once

#include <memory>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "libcull/analysis/job.h"

namespace cull {

/// As CBOR, which keeps doubles, `json::binary` and file names that are not UTF-8 exactly.
std::string pack_message(const nlohmann::json& message);
/// Throws InputError if the bytes are no message.
nlohmann::json unpack_message(std::string_view bytes);

/// `kind` is one of those in run_task.cpp, whose function will be given `body`.
std::string write_task(std::string_view kind, const nlohmann::json& body);

/// What `shared_scene` needs to get this very scene: its file or name, and its digest. While the
/// scene lives, tasks in this process use it as it is, so here it may have been made in code.
nlohmann::json share_scene(const std::string& name_or_file,
                           const std::shared_ptr<const Scene>& scene);
/// Opens it unless it is at hand, and keeps it for the next task. Throws InputError if it differs.
std::shared_ptr<const Scene> shared_scene(const nlohmann::json& description);

/// The same for a job's scene, timeline and range. Its recipes and backend are not shared.
nlohmann::json share_job(const std::shared_ptr<const Job>& job);
std::shared_ptr<const Job> shared_job(const nlohmann::json& description);

/// The same for a recipe's settings and the files that they name, shaders' includes among them.
nlohmann::json share_recipe(const Recipe& recipe);
Recipe shared_recipe(const nlohmann::json& description);

}  // namespace cull
