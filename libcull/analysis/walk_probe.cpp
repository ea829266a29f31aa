#include "libcull/analysis/walk_probe.h"

#include <algorithm>

namespace cull {

WalkProbe::WalkProbe(const Pose& pose, const Eigen::Vector3d& centre)
    : rays_(pose), bounds_(pose.loose_bounds()) {
  rays_.update(centre, 0);
  sweep_moving_objects(pose);
}

void WalkProbe::sweep_moving_objects(const Pose& start) {
  const double duration = start.scene().duration();
  if (duration <= 0) return;
  const std::span<const uint32_t> objects = start.changing_objects();
  if (objects.empty()) return;
  // One box around a train's whole circuit would close every street, so it gets one a step, unless
  // too many objects move for that. Round numbers of steps could fall in with a looping motion.
  constexpr size_t kMostSweeps = 16384;
  const size_t steps = objects.size() > kMostSweeps ? 13 : 61;
  const size_t parts = std::clamp<size_t>(kMostSweeps / objects.size(), 1, steps);
  sweeps_.resize(objects.size() * parts);

  Pose pose = start;
  for (size_t step = 0; step <= steps; ++step) {
    pose.set_time(duration * static_cast<double>(step) / static_cast<double>(steps));
    const size_t part_before = (std::max<size_t>(step, 1) - 1) * parts / steps;
    const size_t part_after = std::min(step, steps - 1) * parts / steps;
    for (size_t i = 0; i < objects.size(); ++i) {
      const uint32_t object = objects[i];
      if (!pose.is_present(object) || (!pose.moves(object) && start.is_present(object))) continue;
      const Eigen::AlignedBox3d box = box_around(pose.transform(object), pose.shape(object).bounds);
      sweeps_[i * parts + part_before].extend(box);
      sweeps_[i * parts + part_after].extend(box);
    }
  }
  std::erase_if(sweeps_, [](const Eigen::AlignedBox3d& sweep) { return sweep.isEmpty(); });
  for (const Eigen::AlignedBox3d& sweep : sweeps_) moving_bounds_.extend(sweep);
  bounds_.extend(moving_bounds_);
}

bool WalkProbe::shows_anything(const Ray& ray) const {
  return rays_.meets_anything(ray);
}

bool WalkProbe::is_blocked(const Eigen::Vector3d& a, const Eigen::Vector3d& b) const {
  const double length = (b - a).norm();
  if (length == 0) return false;
  // What is a back face from one end, and so lets the ray through, is a front from the other.
  const Eigen::Vector3d along = (b - a) / length;
  return shows_anything({a, along, 0, length}) || shows_anything({b, -along, 0, length});
}

bool WalkProbe::can_pass(const Eigen::Vector3d& from, const Eigen::Vector3d& to,
                         double radius) const {
  if (is_blocked(from, to)) return false;
  for (int i = 0; i < 27; ++i) {
    const Eigen::Vector3i corner(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
    if (corner.isZero()) continue;
    const Eigen::Vector3d spoke = corner.cast<double>().normalized() * radius;
    if (is_blocked(to, to + spoke) || is_blocked(from + spoke, to + spoke)) return false;
  }
  const Eigen::AlignedBox3d leg = Eigen::AlignedBox3d(from).extend(to);
  return std::ranges::none_of(sweeps_, [&](const Eigen::AlignedBox3d& sweep) {
    return sweep.squaredExteriorDistance(leg) < radius * radius;
  });
}

}  // namespace cull
