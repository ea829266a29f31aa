#pragma once

#include "libcull/backend/vulkan/command_stream.h"

namespace cull::vulkan {

/// A pyramid in device memory.
class DevicePyramid {
 public:
  /// The depth may serve as level 0.
  void build(CommandStream& stream, const Slice& depth, const kernels::PyramidParams& params,
             Build build);

  [[nodiscard]] const kernels::PyramidParams& params() const { return params_; }
  [[nodiscard]] const Slice& base() const { return base_; }
  [[nodiscard]] const Slice& texels() const { return texels_; }
  /// Row after row.
  [[nodiscard]] std::vector<int32_t> read_level(CommandStream& stream, int index) const;

 private:
  [[nodiscard]] bool only_halves() const;
  /// These two make some levels from `first` on, and return the next that is still to make.
  int reduce(CommandStream& stream, const Slice& depth, int first, Build build);
  int halve(CommandStream& stream, int first);

  kernels::PyramidParams params_{};
  Slice staged_params_;
  Slice base_;
  Slice texels_;
};

}  // namespace cull::vulkan
