// Rooms in a row, whose answers can be worked out by hand. Room k runs from x = -3 to 3, y = 0 to 3
// and z = -6k to -6k - 6, and the camera starts in room 0 and looks down -Z.
#pragma once

#include <fmt/format.h>

#include "tests/support/jobs.h"
#include "tests/support/small_scenes.h"

namespace cull::testing {

inline Transform spanning(const Eigen::Vector3d& low, const Eigen::Vector3d& high) {
  return Transform(Eigen::Translation3d((low + high) / 2) *
                   Eigen::Scaling(Eigen::Vector3d((high - low) / 2)));
}

struct Corridor {
  /// An opening from the floor to the ceiling.
  struct Gap {
    double left;
    double right;
    bool has_portal = true;
  };

  /// One room more than there are partitions. Cells end `inset` short of the partitions' middles.
  explicit Corridor(const std::vector<std::vector<Gap>>& partitions, double inset = 0) {
    const double end = -6.0 * static_cast<double>(partitions.size() + 1);
    for (const double x : {-3.1, 2.9}) add_box({x, -0.1, end}, {x + 0.2, 3.1, 0});
    for (const double y : {-0.2, 3.0}) add_box({-3.1, y, end}, {3.1, y + 0.2, 0});
    for (const double z : {-0.1, end - 0.1}) add_box({-3.1, -0.1, z}, {3.1, 3.1, z + 0.2});
    for (size_t room = 0; room <= partitions.size(); ++room) {
      const double z = -6.0 * static_cast<double>(room + 1);
      mark(fmt::format("room_{}", room), spanning({-3, 0, z + inset}, {3, 3, z + 6 - inset}),
           {.cell = true});
      if (room == partitions.size()) break;
      double left = -3;
      for (const Gap& gap : partitions[room]) {
        add_box({left, -0.1, z - 0.1}, {gap.left, 3.1, z + 0.1});
        left = gap.right;
        if (!gap.has_portal) continue;
        portals.push_back(scene.nodes.size());
        mark(fmt::format("portal_{}", portals.size() - 1),
             spanning({gap.left, 0, z - 0.01}, {gap.right, 3, z + 0.01}), {.portal = true});
      }
      add_box({left, -0.1, z - 0.1}, {3, 3.1, z + 0.1});
    }
  }

  /// Two rooms, with no gap between them.
  static Corridor walled_off() { return Corridor(std::vector<std::vector<Gap>>(1)); }

  uint32_t add_box(const Eigen::Vector3d& low, const Eigen::Vector3d& high) {
    return add_object(scene, unit_cube(), spanning(low, high));
  }
  /// 0.2 across, at the camera's height.
  uint32_t add_crate(double x, double z) {
    return add_box({x - 0.1, 1.4, z - 0.1}, {x + 0.1, 1.6, z + 0.1});
  }
  void mark(std::string name, const Transform& transform, Marker marker) {
    scene.nodes.push_back({.name = std::move(name), .local = transform, .marker = marker});
  }

  [[nodiscard]] std::shared_ptr<const Job> job(std::string recipe,
                                               std::vector<std::string> overrides = {}) const {
    JobOptions options = small_job(std::move(recipe), std::move(overrides));
    options.timeline.size = {128, 128};
    return std::make_shared<const Job>(options, scene, Path{{.shots = shots}});
  }
  [[nodiscard]] Result run(std::string recipe, std::vector<std::string> overrides = {}) const {
    return job(std::move(recipe), std::move(overrides))->run();
  }
  [[nodiscard]] std::string history(uint32_t object, std::string recipe,
                                    std::vector<std::string> overrides = {}) const {
    return history_of(*job(std::move(recipe), std::move(overrides)), object);
  }
  /// `none` for a right verdict.
  [[nodiscard]] std::string cause(uint32_t object, std::string recipe,
                                  std::vector<std::string> overrides = {}) const {
    std::string name = "none";
    run_watching(*job(std::move(recipe), std::move(overrides)), [&](const JudgedView& judged) {
      const Standing standing = object_standing(judged, object);
      if (standing.false_cause) name = fmt::format("false {}", name_of(*standing.false_cause));
      if (standing.missed_cause) name = fmt::format("missed {}", name_of(*standing.missed_cause));
    });
    return name;
  }

  Scene scene;
  std::vector<uint32_t> portals;  ///< Their nodes.
  std::vector<Shot> shots{shot_at(0, {0, 1.5, -1})};
};

}  // namespace cull::testing
