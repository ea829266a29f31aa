#pragma once

#include "libcull/methods/shader/shader_pyramid.h"

namespace cull {

/// All that one occlusion test depends on.
struct ShaderTest {
  const View& view;  ///< The bounds are relative to its eye.
  const View& lookup_view;
  ShaderPyramid& pyramid;
  const PackedBounds& bounds;
};

/// The reduction and the test of a recipe: its shaders, and our kernels where it has none.
class ShaderRig {
 public:
  explicit ShaderRig(const Recipe& recipe)
      : recipe_(without_replaced_settings(recipe)), runner_(recipe) {}

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] ShaderSet& shaders() const { return runner_.shaders(); }
  [[nodiscard]] bool has_history() const { return !shaders().persistent_keys.empty(); }

  /// A pyramid serves one rig, so if it was last made from the same depth it is left as it is.
  void reduce(ShaderPyramid& pyramid, const raster::Target& depth, const View& view,
              int64_t frame = 0);
  /// The wanted items that one phase draws.
  ItemSet drawn_by(ShaderPhase phase, const ShaderTest& test, const ItemSet& wanted);
  /// For a phase that has no pyramid to look at.
  ShaderPyramid& empty_pyramid();
  void forget() { runner_.forget(); }

  /// What is drawn, from no history, once the same test has been the last frame's too.
  ItemSet drawn_at_rest(const ShaderTest& test);

 private:
  Recipe recipe_;
  ShaderRunner runner_;
  std::optional<ShaderPyramid> empty_;
  std::vector<ShaderBound> bounds_;
};

/// A bound in the recipe's shape: a rectangle that faces the camera, or a sphere with its half
/// width as radius. The centre is in view space, where the camera looks down -Z.
BoundWords probe_bound(const Recipe& recipe, const View& view, const Eigen::Vector3d& centre,
                       const Eigen::Vector2d& half_sizes);

double reverse_depth_of(const View& view, double distance);
/// With every sample at one distance along the view axis.
raster::Target flat_depth(const View& view, double distance);

/// With a reduction of our own that loses nothing, and levels of the same sizes.
Recipe with_exact_reduction(Recipe recipe);

}  // namespace cull
