#pragma once

#include <span>
#include <vector>

#include "libcull/methods/median_split.h"
#include "libcull/methods/software/lens.h"
#include "libcull/methods/software/tile_buffer.h"

namespace cull::software {

/// The items' boxes, eight to a node, so that whole regions are culled at once. Those that move
/// are in leaves of their own, which are filled again in every frame.
class ItemTree {
 public:
  explicit ItemTree(const FrameView& frame);

  struct Findings {
    ItemSet inside;
    std::vector<SeenItem> unhidden;
  };

  /// Tests every item, present or not, against the frustum and the buffer.
  Findings test(const FrameView& frame, const Lens& lens, const TileBuffer& buffer);
  /// One item's own box.
  static Sight sight_of(const FrameView& frame, const Lens& lens, uint32_t item);

  [[nodiscard]] uint64_t bytes() const { return nodes_.size() * sizeof(Node) + 4 * order_.size(); }

 private:
  struct Node {
    BoxBlock boxes;
    Eigen::Vector3d origin;
    uint32_t first_child = 0;  ///< 0 in a leaf.
    int count = 0;
    uint32_t first_item = 0;  ///< All that lies below it, as places in `order_`.
    uint32_t end_item = 0;

    void hold(std::span<const OrientedBox> held, const Eigen::Vector3d& eye);
    [[nodiscard]] Sights see(const Lens& lens, const Eigen::Vector3d& eye, bool needs_sights) const;
  };

  struct Walk {
    const Eigen::Vector3d& eye;
    const Lens& lens;
    const TileBuffer& buffer;
    Findings& findings;
  };

  /// Returns the box around it, relative to the eye.
  Eigen::AlignedBox3d build(const FrameView& frame, uint32_t node, std::span<PlacedItem> items);
  void fill_leaf(const FrameView& frame, Node& leaf) const;
  void descend(const Walk& walk, const Node& node, bool is_hidden) const;

  std::vector<Node> nodes_;  ///< The root, the rest of its tree, and then the leaves that move.
  size_t first_moving_ = 0;
  std::vector<uint32_t> order_;
};

}  // namespace cull::software
