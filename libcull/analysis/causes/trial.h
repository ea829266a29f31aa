#pragma once

#include <array>
#include <span>
#include <vector>

#include "libcull/backend/cpu/cpu_pyramid.h"
#include "libcull/methods/culler.h"

namespace cull {

/// One occlusion test, with everything that decides it.
struct Trial {
  /// The test that a recipe really made. The evidence must have a depth.
  static Trial of(const Recipe& recipe, const Evidence& evidence);

  /// Looks at another depth image of the frame in hand.
  void use_current(const raster::Target& current_depth, const FrameView& now);

  Recipe recipe;
  const raster::Target* depth = nullptr;  ///< Null for the frustum test alone.
  View depth_view;
  View lookup_view;
  int64_t frame = 0;
  const ItemSet* exempt = nullptr;  ///< Null for none.
};

/// Runs trials on the CPU's kernels, keeping the last few pyramids.
class TrialBench {
 public:
  /// The steps to each listed item's verdict, in the list's order.
  std::vector<kernels::Trace> run(const FrameView& frame, const Trial& trial,
                                  std::span<const uint32_t> items);

  /// Valid until the next call.
  const CpuPyramid& pyramid_for(const Trial& trial);

  /// Call when a depth image that trials have used may change. The evidence's own pyramid then
  /// serves the trials that it fits.
  void forget(const Evidence* evidence = nullptr) {
    depths_.fill(nullptr);
    evidence_ = evidence;
  }

 private:
  static constexpr size_t kKept = 3;

  std::array<CpuPyramid, kKept> pyramids_;
  std::array<const raster::Target*, kKept> depths_{};
  size_t next_ = 0;
  const Evidence* evidence_ = nullptr;
};

}  // namespace cull
