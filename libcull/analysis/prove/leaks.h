#pragma once

#include <vector>

#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/view.h"

namespace cull::proving {

/// A bound that the kernels cull behind a wall, although it shows through one open pixel.
struct Leak {
  Eigen::AlignedBox2d rectangle;  ///< In pixels; a square if the recipe's bounds are spheres.
  Eigen::Vector2i hole;
};

struct LeakCheck {
  bool loses_nothing = true;     ///< Every level of the pyramid holds every pixel.
  bool reads_everything = true;  ///< No interval of either axis has a pixel that goes unread.
  uint64_t interval_classes = 0;
  /// A few of the smallest that an object can have, with room for a real scene's rounding.
  std::vector<Leak> leaks;
};

/// Why reading every pixel along each axis does not settle the recipe; empty if it does.
std::string_view why_axes_prove_nothing(const Recipe& recipe, int samples);

/// Checks every interval of both axes. Where that neither proves the lookup nor breaks it, it also
/// tries `tries` random rectangles.
LeakCheck check_for_leaks(const Recipe& recipe, const View& view, uint32_t seed, int tries);

}  // namespace cull::proving
