#include "libcull/backend/frame_view.h"

#include <atomic>

#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// The point of an object's own space that lies at the eye, or near it if the object is flattened.
/// Any point would give the same picture; this one gives the least rounding.
Eigen::Vector3d eye_in_local_space(const Eigen::Matrix3d& linear, const Eigen::Vector3d& offset) {
  const Eigen::Vector3d squared_scales = linear.colwise().squaredNorm();
  const double determinant = linear.determinant();
  if (determinant * determinant > 1e-6 * squared_scales.prod() &&
      squared_scales.minCoeff() > 1e-24) {
    return -(linear.inverse() * offset);
  }
  return -(linear.transpose() * offset).cwiseQuotient(squared_scales.cwiseMax(1e-12));
}

uint64_t next_serial() {
  static std::atomic<uint64_t> serial = 0;
  return ++serial;
}

}  // namespace

FrameView::FrameView(const Pose& pose, const Items& items, const SceneGeometry& geometry,
                     const View& view, int64_t frame)
    : pose(pose),
      items(items),
      geometry(geometry),
      view(view),
      frame(frame),
      serial(next_serial()),
      clip_(clip_from_eye_relative(view)) {}

bool FrameView::offers(uint32_t item) const {
  return is_rendered(pose, items.object_of(item)) &&
         (candidates == nullptr || candidates->contains(item));
}

Eigen::Vector3d FrameView::offset_of(uint32_t object, bool float_world) const {
  const Eigen::Vector3d position = pose.transform(object).translation();
  if (!float_world) return position - view.eye;
  return (position.cast<float>() - view.eye.cast<float>()).cast<double>();
}

OrientedBox FrameView::box_of(uint32_t item) const {
  const uint32_t object = items.object_of(item);
  const Eigen::AlignedBox3d local =
      pose.shape(object).cluster_bounds[items.cluster_of(item)].cast<double>();
  const Eigen::Matrix3d linear = pose.transform(object).linear();
  return {offset_of(object) + linear * local.center(), linear * (local.sizes() / 2).asDiagonal()};
}

kernels::ClipTransform FrameView::clip_transform(const Eigen::Matrix3d& linear,
                                                 const Eigen::Vector3d& offset) const {
  const Eigen::Vector3f origin = eye_in_local_space(linear, offset).cast<float>();
  const Eigen::Vector3d residual = linear * origin.cast<double>() + offset;
  kernels::ClipTransform transform{{origin.x(), origin.y(), origin.z()}, {}};
  Eigen::Map<Eigen::Matrix<float, 4, 4, Eigen::RowMajor>> rows(&transform.rows[0][0]);
  rows.leftCols<3>() = (clip_.leftCols<3>() * linear).cast<float>();
  rows.col(3) = (clip_.leftCols<3>() * residual + clip_.col(3)).cast<float>();
  return transform;
}

kernels::DepthBias FrameView::depth_bias(uint32_t item, const DrawStyle& style) const {
  const auto slope = static_cast<float>(style.slope_bias);
  if (style.bias == 0) return {0, 0, slope};
  const double push = style.bias * 2 * box_of(item).half_axes.norm();
  const auto [scale, offset] = depth_mapping(view);
  if (view.orthographic) return {static_cast<float>(scale * push), 0, slope};
  return {static_cast<float>(offset * push), static_cast<float>(push), slope};
}

raster::Draw FrameView::draw_of(uint32_t item, const DrawStyle& style) const {
  const uint32_t object = items.object_of(item);
  const Mesh& mesh = *pose.shape(object).mesh;
  const Eigen::Matrix3d linear = pose.transform(object).linear();
  raster::Draw draw{.id = item, .bias = depth_bias(item, style)};
  if (!mesh.material.double_sided && !style.draws_backs) {
    const bool is_mirrored = (linear.determinant() < 0) != (view.axes.determinant() < 0);
    draw.keep = is_mirrored ? kernels::kKeepClockwise : kernels::kKeepCounterClockwise;
  }
  const Eigen::Vector3d offset = offset_of(object, style.float_world);
  if (style.as_boxes) {
    const OrientedBox box = box_of(item);
    draw.geometry = &SceneGeometry::unit_box();
    draw.transform = clip_transform(box.half_axes, box.centre + (offset - offset_of(object)));
    return draw;
  }
  draw.geometry = &geometry.geometry(pose.shape_index(object));
  draw.part = items.cluster_of(item);
  draw.transform = clip_transform(linear, offset);
  if (mesh.material.has_holes && !style.fills_holes) {
    draw.mask = &mesh.material.mask;
    draw.mask_coordinates = reinterpret_cast<const raster::Point3*>(mesh.mask_coordinates.data());
  }
  return draw;
}

std::vector<raster::Draw> FrameView::depth_draws(const ItemSet& set, const DrawStyle& style) const {
  std::vector<uint32_t> writers = set.to_list();
  if (!style.draws_blended) {
    std::erase_if(writers,
                  [&](uint32_t item) { return is_blended(scene(), items.object_of(item)); });
  }
  std::vector<raster::Draw> draws(writers.size());
  parallel_for(std::ssize(draws), 512, [&](int64_t i) { draws[i] = draw_of(writers[i], style); });
  return draws;
}

}  // namespace cull
