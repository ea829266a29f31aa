#pragma once

#include <memory>
#include <vector>

#include "libcull/backend/item_set.h"
#include "libcull/methods/cells/box_tree.h"
#include "libcull/methods/cells/right_box.h"
#include "libcull/methods/pvs/cell_layout.h"
#include "libcull/methods/recipe/cell_settings.h"
#include "libcull/rays/ray_scene.h"

namespace cull::pvs {

/// A ray as far as it got.
struct Sight {
  Eigen::Vector3d origin;
  Eigen::Vector3d direction;  ///< Of length 1.
  double length = 0;
  uint32_t item = kNoObject;  ///< Where it ended.

  [[nodiscard]] Eigen::Vector3d at(double distance) const { return origin + distance * direction; }
};

/// The items that a bake decides on: those that are rendered and stay in place.
ItemSet baked_items(const Pose& pose, const Items& items);

/// With the usual values for those that only storing and looking up obey.
PvsSettings sampling_settings(PvsSettings settings);

/// The part of a scene that does not change, for rays. Only what is always there, opaque and large
/// enough stops them. Any number of threads may use it.
class BakeWorld {
 public:
  /// The scene must outlive this. Throws InputError if the cells would be too small.
  BakeWorld(const Scene& scene, const PvsSettings& settings);

  [[nodiscard]] const PvsSettings& settings() const { return settings_; }
  [[nodiscard]] const CellLayout& layout() const { return layout_; }
  /// Joins an octree's cells where no item's box reaches.
  [[nodiscard]] StaysWhole where_empty() const;

  [[nodiscard]] uint32_t item_count() const { return items_.count(); }
  [[nodiscard]] uint32_t baked_count() const { return baked_count_; }
  /// The items that a ray finds by passing through their box. Guided rays find all that way, with
  /// a margin; other rays only what cannot stop them.
  [[nodiscard]] const ItemSet& targets() const { return targets_; }
  [[nodiscard]] const BoxTree& target_tree() const { return target_tree_; }
  [[nodiscard]] const RightBox& box_of(uint32_t item) const { return boxes_[item]; }

  [[nodiscard]] Sight look(const Eigen::Vector3d& origin, const Eigen::Vector3d& direction) const;
  /// Ends a sight at the first gap that is narrower than the smallest hole. Returns the rays used.
  int stop_at_small_hole(Sight& sight) const;

 private:
  void gather_occluders(const Pose& pose, const ItemSet& baked);

  PvsSettings settings_;
  Items items_;
  CellLayout layout_;
  double reach_ = 0;  ///< No two points of the scene are farther apart.
  std::vector<RightBox> boxes_;
  uint32_t baked_count_ = 0;
  ItemSet targets_;
  BoxTree target_tree_;
  BoxTree item_tree_;  ///< Only for an octree.

  Scene occluders_;
  std::vector<uint32_t> object_of_occluder_;
  std::unique_ptr<Pose> occluder_pose_;
  std::unique_ptr<RayScene> rays_;
};

}  // namespace cull::pvs
