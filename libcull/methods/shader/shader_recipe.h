// The `[shader]` table of a recipe; shader_settings.cpp says what each key means.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "libcull/backend/backend.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

class ShaderCall;

/// Fills a whole shader's buffers, runs it, and returns the items that it draws.
using ShaderCallback = std::function<std::vector<uint32_t>(ShaderCall&)>;

/// The pass of the schedule that a shader replaces: `early` chooses the first draws, `test` is
/// every other test against the pyramid, and `reduce` makes one level of it.
enum class ShaderPhase : uint8_t { early, test, reduce };
inline constexpr std::array<std::string_view, 3> kShaderPhaseNames{"early", "test", "reduce"};

/// One dispatch of a whole shader.
struct ShaderPass {
  std::filesystem::path file;
  ShaderPhase phase = ShaderPhase::test;
  std::string entry = "main";
  std::map<std::string, double> constants;
  uint32_t items_per_group = 0;                   ///< 0 for one item an invocation.
  std::optional<std::array<uint32_t, 3>> groups;  ///< In place of a count that follows the items.
};

struct ShaderRecipe {
  [[nodiscard]] bool replaces(ShaderPhase phase) const;

  std::string test;
  std::string reduce;
  std::vector<std::filesystem::path> include;
  std::string defines;

  std::vector<ShaderPass> passes;
  std::string callback;
  std::string sampler;
  std::string persistent;

  bool origin_at_bottom = false;
  bool clip_y_down = false;
  bool clip_depth_signed = false;
  bool forward_is_plus_z = false;
  bool row_vectors = false;
  std::string unsupported_views;
  bool trust_wiring = false;
  double timeout = 30;

  // These two are not stored in a recipe file.
  std::shared_ptr<const ShaderCallback> own_callback;  ///< In place of `callback`.
  VulkanOptions vulkan;  ///< Without a device, a Vulkan backend's own is used, or else the best.
};

/// Gives the recipe a copy of its own to change, which is empty if it had none.
ShaderRecipe& edit_shader(Recipe& recipe);

/// The words of a list that is separated by spaces or commas.
std::vector<std::string> list_words(std::string_view list);
/// Of a list of NAME=VALUE and NAME.
std::map<std::string, std::string> list_values(std::string_view list, std::string_view otherwise);

/// False for the settings of a pass that a shader replaces, and for `shader.*` without a shader.
bool shader_leaves_in_use(const Recipe& recipe, std::string_view key);
/// With every setting that is out of use at its default.
Recipe without_replaced_settings(Recipe recipe);

/// Throws InputError if the table contradicts itself or the rest of the recipe.
void check_shader_recipe(const Recipe& recipe);

}  // namespace cull
