#pragma once

#include <span>
#include <vector>

#include "libcull/backend/frame_view.h"

namespace cull::queries {

/// The items that share a question. Those at rest are grouped with their neighbours; a mover is
/// alone.
class Groups {
 public:
  Groups(const FrameView& frame, int size);

  [[nodiscard]] uint32_t count() const { return starts_.size() - 1; }
  /// Ascending.
  [[nodiscard]] std::span<const uint32_t> members(uint32_t group) const {
    return {members_.data() + starts_[group], members_.data() + starts_[group + 1]};
  }
  [[nodiscard]] uint32_t group_of(uint32_t item) const { return groups_[item]; }
  [[nodiscard]] uint64_t bytes() const {
    return (starts_.size() + members_.size() + groups_.size()) * sizeof(uint32_t);
  }

 private:
  std::vector<uint32_t> starts_{0};
  std::vector<uint32_t> members_;
  std::vector<uint32_t> groups_;
};

}  // namespace cull::queries
