#include "libcull/scene/scene_scale.h"

#include <algorithm>
#include <cmath>

namespace cull {
namespace {

/// Calls `visit(box, diagonal)` for each object that is present and more than a point.
void for_each_object_box(const Pose& pose, const auto& visit) {
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    const Eigen::AlignedBox3f& local = pose.shape(object).bounds;
    if (!pose.is_present(object) || local.isEmpty()) continue;
    const Eigen::AlignedBox3d box = box_around(pose.transform(object), local);
    if (const double diagonal = box.diagonal().norm(); diagonal > 0) visit(box, diagonal);
  }
}

double power_of_ten_below(double value) {
  return std::pow(10.0, std::floor(std::log10(value)));
}

}  // namespace

SceneScale scene_scale(const Pose& pose) {
  SceneScale scale;
  std::vector<double> sizes;
  for_each_object_box(pose,
                      [&](const Eigen::AlignedBox3d&, double size) { sizes.push_back(size); });
  if (sizes.empty()) return scale;
  const auto median = sizes.begin() + static_cast<ptrdiff_t>((sizes.size() - 1) / 2);
  std::ranges::nth_element(sizes, median);
  scale.typical_size = *median;

  // A backdrop is several times as large as the space that the smaller half of the objects fills.
  Eigen::AlignedBox3d core;
  for_each_object_box(pose, [&](const Eigen::AlignedBox3d& box, double size) {
    if (size <= scale.typical_size) core.extend(box);
  });
  const double backdrop_size = 4 * core.diagonal().norm();

  constexpr size_t kSampleSize = 4096;
  // Odd, so that objects that come in pairs or fours are sampled alike.
  const size_t stride = (sizes.size() / kSampleSize + 1) / 2 * 2 + 1;
  size_t count = 0;
  for_each_object_box(pose, [&](const Eigen::AlignedBox3d& box, double size) {
    if (size > backdrop_size) return;
    scale.level.extend(box);
    if (count++ % stride == 0) scale.sample.push_back(box);
  });
  return scale;
}

double default_near(const SceneScale& scale) {
  const double usual = View().near;
  if (scale.level.isEmpty()) return usual;
  const double extent = scale.level.diagonal().norm();
  // Too near only costs standard depth some precision; too far clips what the camera stands next
  // to. So either sign of a small scale lowers it, and only both signs of a large one raise it.
  if (extent < 20 * usual || scale.typical_size < 2 * usual) {
    const double lowered = power_of_ten_below(std::min(extent / 200, scale.typical_size / 20));
    return std::max(lowered, 1 / kLargestCoordinate);
  }
  return std::max(usual, power_of_ten_below(std::min(extent / 2000, scale.typical_size / 50)));
}

double default_near(const Pose& pose) {
  return default_near(scene_scale(pose));
}

}  // namespace cull
