#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "libcull/scene/scene.h"
#include "libcull/scene/view.h"

namespace cull {

/// The share of the image's area taken by the sphere around `box`, were it straight ahead. Only
/// distance counts, so turning the camera changes no level of detail.
double screen_coverage(const Eigen::AlignedBox3d& box, const View& view);

/// Which nodes a frame holds, after node visibility and levels of detail.
class Presence {
 public:
  /// At rest, with the finest levels.
  explicit Presence(const Scene& scene);

  void set_time(double seconds);
  /// `bounds` holds a box for each of the scene's detail groups.
  void choose_detail(std::span<const Eigen::AlignedBox3d> bounds, const View& view);

  /// Turns a box around each node's own objects into one for each group's finest level.
  [[nodiscard]] std::vector<Eigen::AlignedBox3d> detail_bounds(
      std::vector<Eigen::AlignedBox3d> node_bounds) const;

  [[nodiscard]] bool is_shown(uint32_t node) const { return states_[node].shown; }
  [[nodiscard]] bool can_change(uint32_t node) const { return states_[node].can_change; }

 private:
  struct NodeState {
    bool visible = true;
    bool chosen = true;  ///< False for a level of detail that lost.
    bool shown = true;   ///< Both of the above, here and in every ancestor.
    bool can_change = false;
  };

  void inherit(std::span<const uint32_t> nodes);

  const Scene* scene_;
  std::vector<NodeState> states_;
  std::vector<uint32_t> changing_nodes_;  ///< Parents first.
};

}  // namespace cull
