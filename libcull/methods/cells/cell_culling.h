// What the methods that work by cells share.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "libcull/backend/packed_bounds.h"
#include "libcull/methods/account.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// The frustum test and the drop rules, on oriented boxes.
class PlainFrustumTest {
 public:
  explicit PlainFrustumTest(const Recipe& recipe) { recipe_.drop = recipe.drop; }

  Verdicts run(const FrameView& frame);
  /// The items of the last frame that have the role `never-cull`.
  [[nodiscard]] const ItemSet& exempt() const { return exempt_; }

 private:
  Recipe recipe_;
  PackedBounds bounds_;
  ItemSet exempt_;
};

/// The near plane's corners in the world, in order round it.
std::vector<Eigen::Vector3d> near_plane_corners(const View& view);

/// Gives each item the cause of the first experiment that flips its verdict.
template <class Cause>
class CauseTrials {
 public:
  CauseTrials(std::span<const uint32_t> items, Cause otherwise)
      : items_(items), causes_(items.size(), otherwise), otherwise_(otherwise) {}

  void attempt(Cause cause, const std::function<bool(uint32_t item)>& flips) {
    for (size_t i = 0; i < items_.size(); ++i) {
      if (causes_[i] == otherwise_ && flips(items_[i])) causes_[i] = cause;
    }
  }

  [[nodiscard]] const std::vector<Cause>& causes() const { return causes_; }

 private:
  std::span<const uint32_t> items_;
  std::vector<Cause> causes_;
  Cause otherwise_;
};

}  // namespace cull
