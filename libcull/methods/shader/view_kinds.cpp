#include "libcull/methods/shader/view_kinds.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "libcull/methods/recipe/names.h"
#include "libcull/methods/shader/shader_recipe.h"
#include "libcull/scene/error.h"

namespace cull {
namespace {

constexpr std::string_view kViewKinds[] = {"orthographic", "off-centre", "jitter",
                                           "render-scale", "far-plane",  "no-far-plane"};

/// In the order of the names.
std::array<bool, std::size(kViewKinds)> kinds_of(const View& view) {
  // A centred lens that has been through a file or a float matrix is a little off.
  const bool is_off_centre = view.window.center().norm() > 1e-7 * view.window.sizes().norm();
  return {view.orthographic,
          is_off_centre,
          !view.jitter.isZero(),
          view.size != view.texture_size,
          !view.orthographic && !std::isinf(view.far),
          std::isinf(view.far)};
}

size_t view_kind_index(const std::string& word) {
  const auto* found = std::ranges::find(kViewKinds, plain_name(word), plain_name);
  if (found != std::end(kViewKinds)) return found - kViewKinds;
  throw InputError("shader.unsupported_views lists any of {}, but not '{}'",
                   fmt::join(kViewKinds, ", "), word);
}

}  // namespace

void check_view_kinds(const ShaderRecipe& shader) {
  std::array<bool, std::size(kViewKinds)> is_listed{};
  for (const std::string& word : list_words(shader.unsupported_views)) {
    is_listed[view_kind_index(word)] = true;
  }
  if (is_listed[view_kind_index("far-plane")] && is_listed[view_kind_index("no-far-plane")]) {
    throw InputError("shader.unsupported_views cannot list both far-plane and no-far-plane");
  }
}

std::string_view unsupported_kind(const Recipe& recipe, const View& view) {
  if (!recipe.shader) return {};
  for (const std::string& word : list_words(recipe.shader->unsupported_views)) {
    if (const size_t kind = view_kind_index(word); kinds_of(view)[kind]) return kViewKinds[kind];
  }
  return {};
}

double far_plane_for(const Recipe& recipe, double near) {
  const View endless;
  return unsupported_kind(recipe, endless).empty() ? endless.far : 40960 * near;
}

}  // namespace cull
