#include "libcull/methods/reference_frustum.h"

#include <algorithm>

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull {

ItemSet in_reference_frustum(const FrameView& frame) {
  const std::vector<Eigen::Vector4d> planes = frustum_planes(frame.view);
  return ItemSet::where(frame.items.count(), [&](uint32_t item) {
    if (!is_rendered(frame.pose, frame.items.object_of(item))) return false;
    const OrientedBox box = frame.box_of(item);
    return std::ranges::all_of(planes, [&](const Eigen::Vector4d& plane) {
      const Eigen::Vector3d normal = plane.head<3>();
      const double reach = (box.half_axes.transpose() * normal).lpNorm<1>();
      return normal.dot(box.centre) + plane.w() + reach >= 0;
    });
  });
}

}  // namespace cull
