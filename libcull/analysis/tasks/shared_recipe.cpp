#include "libcull/analysis/tasks/task.h"
#include "libcull/io/scene_bytes.h"
#include "libcull/methods/digest.h"
#include "libcull/methods/recipe/recipe_file.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/shader_set.h"
#include "libcull/scene/error_place.h"

namespace cull {
namespace {

std::string digest_of_file(const std::string& file) {
  return naming_errors([&] { return file; }, [&] { return digest_of(read_scene_bytes(file)); });
}

nlohmann::json share_shader_recipe(const Recipe& recipe, std::map<std::string, std::string> files) {
  if (recipe.shader->own_callback) {
    throw InputError(
        "{}: workers cannot be sent a function; name it as shader.callback = \"FILE.py:FUNCTION\"",
        recipe.name);
  }
  const std::shared_ptr<const ShaderSet> set = ShaderSet::of(recipe);
  for (const auto& [file, bytes] : set->files.contents()) {
    files[std::filesystem::absolute(file).string()] = digest_of(bytes);
  }
  return {{"toml", to_toml(recipe)}, {"files", files}};
}

}  // namespace

nlohmann::json share_recipe(const Recipe& recipe) {
  Recipe portable = recipe;
  std::map<std::string, std::string> files;
  for (const Setting& setting : all_settings()) {
    if (setting.kind != Setting::Kind::path || !setting.applies_to(recipe)) continue;
    if (setting.text(recipe).empty() || setting.key.starts_with("shader.")) continue;
    const std::string file = std::filesystem::absolute(setting.text(recipe)).string();
    setting.assign(portable, file);
    files[file] = digest_of_file(file);
  }
  // A shader has more than settings. Other recipes are sent briefly, as there can be thousands.
  if (recipe.shader) return share_shader_recipe(recipe, std::move(files));
  return {{"settings", differences(Recipe(), portable)}, {"files", files}};
}

Recipe shared_recipe(const nlohmann::json& description) {
  for (const auto& [file, digest] : description.at("files").items()) {
    if (digest == digest_of_file(file)) continue;
    throw InputError("{}: this worker's file differs from the one that the job began with", file);
  }
  if (description.contains("toml")) {
    return parse_recipe(description["toml"].get<std::string>(), "the task's recipe");
  }
  Recipe recipe;
  for (const nlohmann::json& assignment : description.at("settings")) {
    apply_override(recipe, assignment.get<std::string>());
  }
  return recipe;
}

}  // namespace cull
