#pragma once

#include <array>
#include <vector>

#include "libcull/methods/cells/box_tree.h"
#include "libcull/methods/portals/marked_shapes.h"

namespace cull::portals {

/// A scene's cells, how its portals join them, and the items in each. All of that comes from their
/// shapes. Where a shape leaves doubt, the graph has the link or the member: more is always safe.
class CellGraph {
 public:
  struct Exit {
    uint32_t portal;
    bool is_front;  ///< Whether the cell lies on the portal's front.
  };

  CellGraph(const Pose& pose, const Items& items);

  /// Whether a cell or a portal has moved, so that the graph has to be made again.
  [[nodiscard]] bool is_out_of_date(const Pose& pose) const;
  /// Finds the cells of the items that move.
  void follow(const Pose& pose, const Items& items);

  [[nodiscard]] const std::vector<Cell>& cells() const { return shapes_.cells; }
  [[nodiscard]] const std::vector<Portal>& portals() const { return shapes_.portals; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return shapes_.warnings; }
  /// The number of one more cell, which is all that no other holds.
  [[nodiscard]] uint32_t outside() const { return cells().size(); }

  [[nodiscard]] const std::vector<Exit>& exits_of(uint32_t cell) const { return exits_[cell]; }
  [[nodiscard]] const std::vector<uint32_t>& cells_beyond(Exit exit) const {
    return sides_[exit.portal][exit.is_front ? 1 : 0];
  }
  /// The cells that the box comes within the margin of, and last the outside, unless one holds it.
  [[nodiscard]] std::vector<uint32_t> cells_near(const RightBox& box) const;
  [[nodiscard]] const std::vector<uint32_t>& cells_of(uint32_t item) const {
    return cells_of_[item];
  }
  /// Those that move come last.
  [[nodiscard]] const std::vector<uint32_t>& members_of(uint32_t cell) const {
    return members_[cell];
  }
  [[nodiscard]] const RightBox& box_of(uint32_t item) const { return boxes_[item]; }
  [[nodiscard]] uint64_t bytes() const;

 private:
  /// The cells on one side of a portal.
  struct Beside {
    Eigen::AlignedBox3d reach;
    std::vector<uint32_t> adjoining;  ///< Within their margin of it.
    std::vector<uint32_t> distant;    ///< Within its own size.
  };
  /// Holds the way from a portal to a cell that stops short of it.
  struct Passage {
    Eigen::AlignedBox3d bounds;
    uint32_t cell;
  };

  [[nodiscard]] Beside cells_beside(const Portal& portal, double side) const;
  void enter(const Pose& pose, const Items& items, uint32_t item);

  MarkedShapes shapes_;
  std::vector<std::pair<uint32_t, Transform>> marker_places_;
  BoxTree cell_tree_;
  std::vector<std::array<std::vector<uint32_t>, 2>> sides_;  ///< Each portal's front and back.
  std::vector<std::vector<Exit>> exits_;
  std::vector<Passage> passages_;

  std::vector<RightBox> boxes_;
  std::vector<std::vector<uint32_t>> cells_of_;
  std::vector<std::vector<uint32_t>> members_;
  std::vector<size_t> static_member_counts_;
  std::vector<uint32_t> moving_items_;
};

}  // namespace cull::portals
