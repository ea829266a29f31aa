#include "libcull/methods/cells/cell_culling.h"

#include "libcull/backend/cpu/visibility.h"
#include "libcull/methods/hzb/kernel_params.h"
#include "libcull/methods/hzb/recipe_bounds.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

Verdicts PlainFrustumTest::run(const FrameView& frame) {
  if (exempt_.words().empty()) exempt_ = exempt_items(recipe_, frame);  // Roles never change.
  pack_bounds(recipe_, frame, exempt_, bounds_);
  return run_test({frustum_params(recipe_, frame.view), nullptr, bounds_,
                   ItemSet::all(frame.items.count())})
      .verdicts;
}

std::vector<Eigen::Vector3d> near_plane_corners(const View& view) {
  const Eigen::AlignedBox2d window = jittered_window(view);
  std::vector<Eigen::Vector3d> corners;
  for (const int index : {0, 1, 3, 2}) {
    const Eigen::Vector2d point =
        window.corner(static_cast<Eigen::AlignedBox2d::CornerType>(index)) *
        (view.orthographic ? 1 : view.near);
    corners.emplace_back(view.eye + view.axes * Eigen::Vector3d(point.x(), point.y(), -view.near));
  }
  return corners;
}

}  // namespace cull
