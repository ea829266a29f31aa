#pragma once

#include "libcull/backend/packed_bounds.h"
#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/view.h"

namespace cull {

/// A bound and a camera that no way of projecting gets wrong: a centred view so narrow that
/// distance is depth and a sphere's outline is its radius over its distance.
struct PlainCamera {
  /// The bound fills `rectangle`, in the pixels of `size`, and is nearest at `distance`. The kind
  /// of lens and its near and far planes are those of `like`.
  PlainCamera(const Recipe& recipe, const View& like, Size size,
              const Eigen::AlignedBox2d& rectangle, double distance);

  View view;
  PackedBounds bounds{1};
};

}  // namespace cull
