#include "libcull/methods/hzb/recipe_bounds.h"

#include <algorithm>

#include "libcull/scene/rendered.h"
#include "raster/parallel.h"

namespace cull {
namespace {

/// At least the most that a transform stretches any direction, and exactly that without shear.
double largest_stretch(const Eigen::Matrix3d& linear) {
  return std::sqrt((linear.transpose() * linear).cwiseAbs().colwise().sum().maxCoeff());
}

BoundWords recipe_bound(const Recipe& recipe, const FrameView& frame, uint32_t item) {
  const uint32_t object = frame.items.object_of(item);
  const uint32_t cluster = frame.items.cluster_of(item);
  const uint32_t shape_index = frame.pose.shape_index(object);
  const Shape& shape = frame.pose.shape(object);
  const bool is_unposed = recipe.bounds.unposed && frame.geometry.is_posed(shape_index);
  const Eigen::AlignedBox3d local =
      (is_unposed ? frame.geometry.unposed_bounds(shape_index, cluster)
                  : shape.cluster_bounds[cluster])
          .cast<double>();
  const double radius =
      is_unposed ? local.sizes().norm() / 2 : frame.geometry.radius(shape_index, cluster);
  return shaped_bound(recipe, local, radius, frame.pose.transform(object).linear(),
                      frame.offset_of(object, recipe.bounds.float_world));
}

void pack_one(const Recipe& recipe, const FrameView& frame, const ItemSet& exempt, uint32_t item,
              uint32_t place, PackedBounds& bounds) {
  if (!frame.offers(item)) {
    bounds.set(place, {}, 0);
    return;
  }
  const int flags = kernels::kFlagPresent | (exempt.contains(item) ? kernels::kFlagBypass : 0);
  bounds.set(place, recipe_bound(recipe, frame, item), flags, frame.items.triangle_count(item));
}

bool is_slender(const OrientedBox& box, double aspect) {
  Eigen::Vector3d sides = box.half_axes.colwise().norm();
  std::sort(sides.begin(), sides.end());
  return sides[2] > aspect * sides[1];
}

}  // namespace

BoundWords shaped_bound(const Recipe& recipe, const Eigen::AlignedBox3d& local, double radius,
                        Eigen::Matrix3d linear, const Eigen::Vector3d& offset) {
  if (recipe.bounds.shape == BoundShape::untransformed) linear.setIdentity();

  const double growth = 1 + recipe.bounds.inflate;
  Eigen::Matrix<double, 3, 4> bound;
  bound.col(0) = offset + linear * local.center();
  bound.rightCols<3>() = linear * (local.sizes() * (growth / 2)).asDiagonal();
  if (recipe.bounds.shape == BoundShape::world_box) {
    const Eigen::Vector3d half_sizes = bound.rightCols<3>().cwiseAbs().rowwise().sum();
    bound.rightCols<3>() = half_sizes.asDiagonal();
  } else if (recipe.bounds.shape >= BoundShape::sphere) {
    bound.rightCols<3>().setZero();
    bound(0, 1) = radius * largest_stretch(linear) * growth;
  }
  BoundWords words;
  Eigen::Map<Eigen::Matrix<float, 3, 4>>(words.data()) = bound.cast<float>();
  return words;
}

ItemSet exempt_items(const Recipe& recipe, const FrameView& frame) {
  return ItemSet::where(frame.items.count(), [&](uint32_t item) {
    const uint32_t object = frame.items.object_of(item);
    const Roles& roles = roles_of(frame.scene(), object);
    return roles.never_cull ||
           (recipe.bypass.movers && (roles.mover || frame.pose.moves(object))) ||
           (recipe.bypass.blended && is_blended(frame.scene(), object)) ||
           (recipe.bypass.aspect > 0 && is_slender(frame.box_of(item), recipe.bypass.aspect));
  });
}

void pack_bounds(const Recipe& recipe, const FrameView& frame, const ItemSet& exempt,
                 PackedBounds& bounds) {
  bounds.resize(frame.items.count());
  parallel_for(frame.items.count(), 256,
               [&](int64_t item) { pack_one(recipe, frame, exempt, item, item, bounds); });
}

PackedBounds pack_listed_bounds(const Recipe& recipe, const FrameView& frame, const ItemSet& exempt,
                                std::span<const uint32_t> items) {
  PackedBounds bounds(items.size());
  parallel_for(std::ssize(items), 1024, [&](int64_t place) {
    pack_one(recipe, frame, exempt, items[place], place, bounds);
  });
  return bounds;
}

}  // namespace cull
