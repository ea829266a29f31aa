#pragma once

#include <array>
#include <vector>

#include "libcull/methods/pvs/bake_world.h"

namespace cull::pvs {

/// SplitMix64: each probe has its own, so the sets do not depend on the threads.
class Dice {
 public:
  explicit Dice(uint64_t seed) : state_(seed) {}

  uint64_t bits() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
    return mixed ^ mixed >> 31;
  }
  uint32_t below(size_t count) { return (bits() >> 32) * count >> 32; }
  /// From 0 to 1.
  double share() { return static_cast<double>(bits() >> 11) * 0x1p-53; }
  /// From -1 to 1 on each axis.
  Eigen::Vector3d in_cube() {
    const uint64_t all = bits();
    const auto part = [&](int axis) {
      return static_cast<double>(all >> 21 * axis & 0x1FFFFF) * 0x1p-20 - 1;
    };
    return {part(0), part(1), part(2)};
  }
  Eigen::Vector3d direction() {
    for (;;) {
      const Eigen::Vector3d point = in_cube();
      if (const double norm = point.norm(); norm <= 1 && norm > 1e-3) return point / norm;
    }
  }
  /// From 1 down to 2^-halvings, each halving as likely as any other.
  double scale(int halvings) {
    return (1 - share() / 2) / static_cast<double>(1 << below(halvings));
  }

 private:
  uint64_t state_;
};

/// What the rays of one cell have found so far, with a few of the sights that found each item.
class Sightings {
 public:
  explicit Sightings(const BakeWorld& world);

  void add(uint32_t item);
  void add(const Sight& sight, Dice& dice);

  [[nodiscard]] const ItemSet& seen() const { return seen_; }
  [[nodiscard]] uint32_t seen_count() const { return seen_count_; }
  /// The targets not yet seen.
  [[nodiscard]] const BoxTree& unseen_tree() const { return unseen_tree_; }
  [[nodiscard]] const std::vector<uint32_t>& unseen() const { return unseen_; }

  /// Mostly of items that are seldom seen, since what is still unseen lies next to those. Null if
  /// there is none yet.
  [[nodiscard]] const Sight* rare_sight(Dice& dice) const;
  /// Makes an item's sights less likely to be chosen again.
  void count_use(uint32_t item) { ++records_[record_of_[item]].weight; }

 private:
  static constexpr uint32_t kNone = ~0U;
  static constexpr uint32_t kSightsKept = 8;

  struct Record {
    uint32_t weight = 0;
    uint32_t sight_count = 0;
    std::array<Sight, kSightsKept> sights;
  };

  ItemSet seen_;
  uint32_t seen_count_ = 0;
  BoxTree unseen_tree_;
  std::vector<uint32_t> unseen_;
  std::vector<uint32_t> place_in_unseen_;
  std::vector<Record> records_;
  std::vector<uint32_t> record_of_;
};

}  // namespace cull::pvs
