#include "libcull/methods/pvs/probe.h"

namespace cull::pvs {

void Probe::run(uint64_t seed) {
  dice_ = Dice(seed);
  found_.clear();
  used_ = kNoObject;
  rays_ = 0;
  const PvsSampling sampling = world_->settings().sampling;
  if (sampling == PvsSampling::guided) return guide();
  const Eigen::Vector3d origin = sampling == PvsSampling::centre ? cell_.center() : point_in_cell();
  look(origin, dice_.direction());
}

int Probe::report(Sightings& sightings) {
  for (const Sight& sight : found_) sightings.add(sight, dice_);
  if (used_ != kNoObject) sightings.count_use(used_);
  return rays_;
}

void Probe::guide() {
  const uint32_t kind = dice_.below(16);
  const Sight* sight = kind >= 6 ? known_->rare_sight(dice_) : nullptr;
  if (sight != nullptr) {
    used_ = sight->item;
    return kind >= 12 ? steer(*sight) : vary(*sight);
  }
  const Eigen::Vector3d from = point_in_cell();
  const std::vector<uint32_t>& unseen = known_->unseen();
  if (kind < 2 || unseen.empty()) {
    look_through(from, from + dice_.direction());
  } else {
    look_through(from, point_in_box_of(unseen[dice_.below(unseen.size())]));
  }
}

/// Turns a sight a little about its start or some point along it, so that it may still pass the gap
/// that it passed before.
void Probe::vary(const Sight& sight) {
  const double scale = dice_.scale(8);
  const Eigen::Vector3d nudge = scale * dice_.in_cube();
  Sight varied;
  if (dice_.below(3) == 0) {
    varied = look_through(sight.origin, sight.at(1) + nudge / 4);
  } else {
    varied = look_through(sight.origin + nudge * cell_.sizes().maxCoeff(),
                          sight.at(std::min(1.0, 1.25 * dice_.share()) * sight.length));
  }
  if (varied.length < 0.75 * sight.length && dice_.below(2) == 0) close_in(sight, varied);
}

/// Turns a sight about some point along it, toward an unseen item near its end.
void Probe::steer(const Sight& sight) {
  const double radius = dice_.scale(5) * sight.length / 2;
  const Eigen::Vector3d near = sight.at(sight.length) + radius * dice_.in_cube();
  uint32_t target = kNoObject;
  known_->unseen_tree().for_each_touching({near.array() - radius, near.array() + radius},
                                          [&](uint32_t item) {
                                            target = item;
                                            return dice_.below(3) != 0;
                                          });
  if (target == kNoObject) return vary(sight);
  const Eigen::Vector3d aim = point_in_box_of(target);
  const Eigen::Vector3d back = (sight.at(dice_.share() * sight.length) - aim).normalized();
  const Sight steered = look_through(aim + back * back.dot(sight.origin - aim), aim);
  if (steered.length < 0.75 * sight.length) close_in(sight, steered);
}

/// Halves the way between two sights, which ends at the edge of what blocks one of them. That is
/// where the rarest items show.
void Probe::close_in(Sight open, Sight blocked) {
  constexpr int kHalvings = 3;
  const double far = 0.75 * open.length;
  for (int step = 0; step < kHalvings; ++step) {
    const Sight middle =
        look_through((open.origin + blocked.origin) / 2, (open.at(far) + blocked.at(far)) / 2);
    (middle.length < far ? blocked : open) = middle;
  }
}

Eigen::Vector3d Probe::point_in_cell() {
  return cell_.center() + dice_.in_cube().cwiseProduct(cell_.sizes()) / 2;
}

Eigen::Vector3d Probe::point_in_box_of(uint32_t item) {
  const RightBox& box = world_->box_of(item);
  // Half of the coordinates lie on a side: it is a corner or an edge that shows first.
  const Eigen::Vector3d place = (2 * dice_.in_cube()).cwiseMax(-0.98).cwiseMin(0.98);
  return box.centre + box.axes * place.cwiseProduct(box.half_sizes);
}

/// Starts where the line leaves the cell. That sees all that the rest of the line within the cell
/// sees beyond it, and what is within the cell is in its set anyway.
Sight Probe::look_through(const Eigen::Vector3d& from, const Eigen::Vector3d& through) {
  const Eigen::Vector3d start = from.cwiseMax(cell_.min()).cwiseMin(cell_.max());
  const Eigen::Vector3d direction =
      through == start ? dice_.direction() : (through - start).normalized();
  const Eigen::Array3d to_sides =
      (direction.array() > 0).select(cell_.max() - start, start - cell_.min());
  return look(start + (to_sides / direction.array().abs().max(1e-300)).minCoeff() * direction,
              direction);
}

Sight Probe::look(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) {
  Sight sight = world_->look(origin, direction);
  ++rays_;
  const size_t before = found_.size();
  if (note_items_along(sight) && world_->settings().smallest_hole > 0) {
    rays_ += world_->stop_at_small_hole(sight);
    found_.resize(before);
    note_items_along(sight);
  }
  return sight;
}

bool Probe::note_items_along(const Sight& sight) {
  bool is_new = false;
  if (sight.item != kNoObject) {
    found_.push_back(sight);
    is_new = !known_->seen().contains(sight.item);
  }
  known_->unseen_tree().for_each_along(
      sight.origin, sight.direction, sight.length, [&](uint32_t item) {
        const double entry = world_->box_of(item).entry(sight.origin, sight.direction);
        if (item == sight.item || entry > sight.length) return true;
        found_.push_back({sight.origin, sight.direction, entry, item});
        return is_new = true;
      });
  return is_new;
}

}  // namespace cull::pvs
