#include "libcull/analysis/tasks/task.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/methods/digest.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

std::string digest_of_file(const std::string& file) {
  return naming_errors([&] { return file; }, [&] { return digest_of(read_scene_bytes(file)); });
}

}  // namespace

nlohmann::json share_recipe(const Recipe& recipe) {
  Recipe portable = recipe;
  std::map<std::string, std::string> files;
  for (const Setting& setting : all_settings()) {
    if (setting.kind != Setting::Kind::path || !setting.applies_to(recipe)) continue;
    if (setting.text(recipe).empty()) continue;
    const std::string file = std::filesystem::absolute(setting.text(recipe)).string();
    setting.assign(portable, file);
    files[file] = digest_of_file(file);
  }
  return {{"settings", differences(Recipe(), portable)}, {"files", files}};
}

Recipe shared_recipe(const nlohmann::json& description) {
  for (const auto& [file, digest] : description.at("files").items()) {
    if (digest == digest_of_file(file)) continue;
    throw InputError("{}: this worker's file differs from the one that the job began with", file);
  }
  Recipe recipe;
  for (const nlohmann::json& assignment : description.at("settings")) {
    apply_override(recipe, assignment.get<std::string>());
  }
  return recipe;
}

}  // namespace cull
