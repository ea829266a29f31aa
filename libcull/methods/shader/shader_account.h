#pragma once

#include "libcull/methods/account.h"
#include "libcull/methods/culler.h"
#include "libcull/methods/shader/shader_rig.h"

namespace cull {

/// Finds causes without looking inside a shader: it runs it again on inputs that leave one stage
/// nothing to get wrong.
class ShaderAccount final : public Account {
 public:
  /// `rewiring` holds the overrides with which a shader that failed its controls passes them.
  ShaderAccount(const Recipe& recipe, std::vector<std::string> rewiring)
      : rig_(recipe), rewiring_(std::move(rewiring)) {}

  /// `last_pyramid` is the last that the frame built. It is only read.
  void begin_frame(const Outcome& outcome, ShaderPyramid& last_pyramid);
  [[nodiscard]] const CpuPyramid& last_pyramid() const { return last_pyramid_->host(); }

  [[nodiscard]] bool answers_for(uint32_t item) const override {
    return !overflowed_.contains(item);
  }
  std::vector<FalseCause> of_false_culls(std::span<const uint32_t> items,
                                         Hindsight& hindsight) override;
  std::vector<MissedCause> of_missed_culls(std::span<const uint32_t> items,
                                           Hindsight& hindsight) override;
  Story story_of(uint32_t item, const FrameView& frame) override;

 private:
  class FalseCullInquiry;

  /// The one that the deciding test looked at. The evidence must have a depth.
  ShaderPyramid& tested_pyramid();
  /// Shaped like that, and free to paint.
  ShaderPyramid& blank_pyramid();

  ShaderRig rig_;
  std::vector<std::string> rewiring_;
  Evidence evidence_;
  Verdicts verdicts_;
  ItemSet first_draws_;
  ItemSet overflowed_;
  ShaderPyramid* last_pyramid_ = nullptr;
  ShaderPyramid rebuilt_;
  ShaderPyramid scratch_;
  /// Hides everything. It is kept while the sizes of its view last.
  ShaderPyramid wall_;
  std::pair<Size, Size> wall_sizes_{{0, 0}, {0, 0}};
};

/// The items' bounds as the recipe makes them, numbered by their place in the list, and scaled
/// about the eye so that only their distance changes.
PackedBounds listed_bounds(const Recipe& recipe, const FrameView& frame,
                           std::span<const uint32_t> items, float distance_scale = 1);

/// Our own kernels' test of the exact rectangle, on the recipe's shape of bound.
Recipe exact_test_of(const Recipe& recipe);

}  // namespace cull
