#pragma once

#include <vector>

#include "libcull/backend/draw_style.h"
#include "libcull/backend/item_set.h"
#include "libcull/backend/scene_geometry.h"
#include "libcull/scene/items.h"
#include "libcull/scene/pose.h"
#include "raster/draw.h"

namespace cull {

/// A box as its centre and three half axes, relative to the eye.
struct OrientedBox {
  Eigen::Vector3d centre;
  Eigen::Matrix3d half_axes;
};

/// One view of one frame: all that a culler may look at. It owns nothing, and serves
/// until the pose changes.
class FrameView {
 public:
  FrameView(const Pose& pose, const Items& items, const SceneGeometry& geometry, const View& view,
            int64_t frame);

  [[nodiscard]] const Scene& scene() const { return pose.scene(); }

  /// Whether the item is rendered, and among the candidates.
  [[nodiscard]] bool offers(uint32_t item) const;

  /// The object's origin relative to the eye.
  [[nodiscard]] Eigen::Vector3d offset_of(uint32_t object, bool float_world = false) const;
  /// Around the item as it is posed.
  [[nodiscard]] OrientedBox box_of(uint32_t item) const;

  /// The item's triangles, under the item's id.
  [[nodiscard]] raster::Draw draw_of(uint32_t item, const DrawStyle& style = {}) const;
  /// The draws of those items that write depth.
  [[nodiscard]] std::vector<raster::Draw> depth_draws(const ItemSet& set,
                                                      const DrawStyle& style = {}) const;

  const Pose& pose;
  const Items& items;
  const SceneGeometry& geometry;
  const View& view;
  const int64_t frame;
  const uint64_t serial;  ///< Shared only with its copies, so that work on it can be reused.
  const ItemSet* candidates = nullptr;  ///< What earlier methods of a chain left; null for all.

 private:
  [[nodiscard]] kernels::ClipTransform clip_transform(const Eigen::Matrix3d& linear,
                                                      const Eigen::Vector3d& offset) const;
  [[nodiscard]] kernels::DepthBias depth_bias(uint32_t item, const DrawStyle& style) const;

  Eigen::Matrix4d clip_;
};

}  // namespace cull
