#pragma once

#include <cstdint>

#include "raster/aligned_vector.h"
#include "raster/viewport.h"

namespace cull::raster {

inline constexpr uint32_t kNoId = 0xFFFFFFFF;

/// Without ids, drawing moves half as much memory.
enum class Ids : uint8_t { kept, none };

/// Depth and ids: a plane for each sample of a pixel, top row first. Depth is reversed, so where
/// nothing is drawn it is 0 and the id is kNoId.
class Target {
 public:
  Target() = default;
  explicit Target(const Viewport& viewport) { resize(viewport); }

  /// The contents are kept if nothing changes, and cleared otherwise.
  void resize(const Viewport& viewport, Ids ids = Ids::kept) {
    if (viewport == viewport_ && has_ids() == (ids == Ids::kept)) return;
    viewport_ = viewport;
    stride_ = stride_for(viewport.width);
    const size_t size = plane_size() * viewport.samples + 2 * kMostLanes;
    depth_.assign(size, 0);
    ids_.assign(ids == Ids::kept ? size : 0, kNoId);
  }

  /// An odd number of cache lines, or a tile's rows would compete for the same cache sets.
  static int stride_for(int width) {
    return (divide_rounding_up(width, kMostLanes) | 1) * kMostLanes;
  }

  [[nodiscard]] const Viewport& viewport() const { return viewport_; }
  [[nodiscard]] bool has_ids() const { return !ids_.empty(); }
  [[nodiscard]] int stride() const { return stride_; }
  [[nodiscard]] size_t plane_size() const { return size_t{1} * stride_ * viewport_.height; }
  [[nodiscard]] size_t index(int x, int y, int sample = 0) const {
    return plane_size() * sample + size_t{1} * stride_ * y + x;
  }

  [[nodiscard]] float* depths() { return depth_.data(); }
  [[nodiscard]] const float* depths() const { return depth_.data(); }
  [[nodiscard]] uint32_t* ids() { return ids_.data(); }
  [[nodiscard]] const uint32_t* ids() const { return ids_.data(); }
  [[nodiscard]] float depth(int x, int y, int sample = 0) const {
    return depth_[index(x, y, sample)];
  }
  [[nodiscard]] uint32_t id(int x, int y, int sample = 0) const {
    return ids_[index(x, y, sample)];
  }

 private:
  Viewport viewport_;
  int stride_ = 0;
  AlignedVector<float> depth_;
  AlignedVector<uint32_t> ids_;
};

}  // namespace cull::raster
