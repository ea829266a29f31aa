#pragma once

#include "libcull/methods/pvs/sightings.h"

namespace cull::pvs {

/// One attempt to find something from a cell: a ray, or a few that close in on a silhouette.
/// It only reads the sightings, so many can run at once.
class Probe {
 public:
  /// All must outlive this.
  Probe(const BakeWorld& world, const Eigen::AlignedBox3d& cell, const Sightings& known)
      : world_(&world), cell_(cell), known_(&known) {}

  void run(uint64_t seed);
  /// Returns how many rays it traced.
  int report(Sightings& sightings);

 private:
  void guide();
  void vary(const Sight& sight);
  void steer(const Sight& sight);
  void close_in(Sight open, Sight blocked);

  [[nodiscard]] Eigen::Vector3d point_in_cell();
  [[nodiscard]] Eigen::Vector3d point_in_box_of(uint32_t item);
  /// From the point of the cell nearest to one point, through another.
  Sight look_through(const Eigen::Vector3d& from, const Eigen::Vector3d& through);
  Sight look(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction);
  /// Returns whether any item is new.
  bool note_items_along(const Sight& sight);

  const BakeWorld* world_;
  Eigen::AlignedBox3d cell_;
  const Sightings* known_;
  Dice dice_{0};
  std::vector<Sight> found_;
  uint32_t used_ = kNoObject;  ///< The item whose sight it started from.
  int rays_ = 0;
};

}  // namespace cull::pvs
