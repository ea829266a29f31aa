#include "libcull/methods/shader/shader_recipe.h"

#include <algorithm>

#include "libcull/methods/recipe/chain.h"
#include "libcull/methods/recipe/setting.h"
#include "libcull/methods/shader/view_kinds.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

constexpr std::string_view kTestKeys[] = {
    "bounds.depth",     "projection.", "rect.",           "mip.",
    "footprint.",       "decision.",   "bypass.distance", "bypass.entering",
    "bypass.offscreen", "output.kind"};
constexpr std::string_view kReduceKeys[] = {"pyramid.cover", "pyramid.jitter", "pyramid.reduction",
                                            "pyramid.storage", "pyramid.rounding"};

bool has_pass(const ShaderRecipe& shader, ShaderPhase phase) {
  return std::ranges::contains(shader.passes, phase, &ShaderPass::phase);
}

void check_early_passes(const Recipe& recipe) {
  const OccluderSource source = recipe.occluders.source;
  if (has_pass(*recipe.shader, ShaderPhase::test) && recipe.schedule.second_phase &&
      !recipe.schedule.final_test && recipe.schedule.latency == 0 &&
      (source == OccluderSource::last_visible || source == OccluderSource::previous_frame)) {
    return;
  }
  throw InputError(
      "an early shader.pass is the first of two phases, so it needs a test pass, "
      "schedule.final_test=false, schedule.second_phase=true, schedule.latency=0 and "
      "occluders.source=last-visible or previous-frame");
}

}  // namespace

bool ShaderRecipe::replaces(ShaderPhase phase) const {
  return has_pass(*this, phase) || (phase == ShaderPhase::test && !test.empty()) ||
         (phase == ShaderPhase::reduce && !reduce.empty());
}

ShaderRecipe& edit_shader(Recipe& recipe) {
  const auto copy = std::make_shared<ShaderRecipe>(recipe.shader ? *recipe.shader : ShaderRecipe());
  recipe.shader = copy;
  return *copy;
}

std::vector<std::string> list_words(std::string_view list) {
  constexpr std::string_view kSeparators = " ,\t\r\n";
  std::vector<std::string> words;
  for (size_t start = list.find_first_not_of(kSeparators); start != std::string_view::npos;) {
    const size_t end = list.find_first_of(kSeparators, start);
    words.emplace_back(list.substr(start, end - start));
    start = list.find_first_not_of(kSeparators, end);
  }
  return words;
}

std::map<std::string, std::string> list_values(std::string_view list, std::string_view otherwise) {
  std::map<std::string, std::string> values;
  for (const std::string& word : list_words(list)) {
    const size_t equals = word.find('=');
    if (equals == 0 || equals == word.size() - 1) {
      throw InputError("'{}' is not a list of NAME=VALUE, with no spaces beside the signs", list);
    }
    values[word.substr(0, equals)] =
        equals == std::string::npos ? std::string(otherwise) : word.substr(equals + 1);
  }
  return values;
}

bool shader_leaves_in_use(const Recipe& recipe, std::string_view key) {
  if (!recipe.shader) return !key.starts_with("shader.");
  const auto starts_key = [&](std::string_view start) { return key.starts_with(start); };
  return key != "pyramid.build" &&
         !(recipe.shader->replaces(ShaderPhase::test) &&
           std::ranges::any_of(kTestKeys, starts_key)) &&
         !(recipe.shader->replaces(ShaderPhase::reduce) &&
           std::ranges::any_of(kReduceKeys, starts_key));
}

Recipe without_replaced_settings(Recipe recipe) {
  const Recipe defaults;
  for (const Setting& setting : all_settings()) {
    if (!shader_leaves_in_use(recipe, setting.key)) setting.put(recipe, setting.get(defaults));
  }
  return recipe;
}

void check_shader_recipe(const Recipe& recipe) {
  if (!recipe.shader) return;
  const ShaderRecipe& shader = *recipe.shader;
  if (!shader.replaces(ShaderPhase::test) && !shader.replaces(ShaderPhase::reduce)) {
    throw InputError("it has shader settings but no shader.test, shader.reduce or [[shader.pass]]");
  }
  if (!std::ranges::contains(methods_of(recipe), Method::hzb)) {
    throw InputError("a shader replaces a pass of the method hzb");
  }
  if ((!shader.test.empty() && has_pass(shader, ShaderPhase::test)) ||
      (!shader.reduce.empty() && has_pass(shader, ShaderPhase::reduce))) {
    throw InputError("a phase has either an adapter or [[shader.pass]] tables, not both");
  }
  if (shader.passes.empty() && !shader.callback.empty()) {
    throw InputError("shader.callback is for whole shaders, which are listed as [[shader.pass]]");
  }
  if (shader.replaces(ShaderPhase::early)) check_early_passes(recipe);
  check_view_kinds(shader);
}

}  // namespace cull
