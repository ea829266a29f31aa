#include "libcull/methods/shader/plain_camera.h"

#include "libcull/methods/shader/shader_rig.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

PlainCamera::PlainCamera(const Recipe& recipe, const View& like, Size size,
                         const Eigen::AlignedBox2d& rectangle, double distance)
    : view{.orthographic = like.orthographic,
           .near = like.near,
           .far = like.far,
           .size = size,
           .texture_size = size} {
  // Errors that grow with the angle go as its square, 3e-5; a longer lens would magnify rounding.
  constexpr double kSteepestSlope = 0.005;
  const bool is_sphere = recipe.bounds.shape >= BoundShape::sphere;
  const Eigen::Array2d pixels(size.width, size.height);
  const Eigen::Array2d sides = rectangle.sizes().array().max(1e-3);
  // A sphere's outline is made as oblong as the rectangle by the lens.
  Eigen::Array2d slope_per_pixel = is_sphere ? sides.inverse().eval() : Eigen::Array2d::Ones();
  slope_per_pixel *= 2 * kSteepestSlope / (slope_per_pixel * pixels.max(sides)).maxCoeff();
  const Eigen::Vector2d corner = slope_per_pixel * pixels / 2;
  view.window = {-corner, corner};

  const Eigen::Vector2d half_slopes = slope_per_pixel * sides / 2;
  const double centre = is_sphere ? distance / (1 - half_slopes.x()) : distance;
  const Eigen::Vector2d at = window_point(view, rectangle.center());
  if (like.orthographic) view.window = {-corner * centre, corner * centre};
  bounds.set(
      0,
      probe_bound(recipe, view, centre * Eigen::Vector3d(at.x(), at.y(), -1), centre * half_slopes),
      kernels::kFlagPresent);
}

}  // namespace cull
