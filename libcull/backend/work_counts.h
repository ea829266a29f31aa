#pragma once

#include <cstdint>

namespace cull {

/// By the device's own timestamps. All are 0 where no GPU ran the passes.
struct GpuSeconds {
  double upload = 0;
  double draw = 0;
  double reduce = 0;
  double test = 0;

  [[nodiscard]] double total() const { return upload + draw + reduce + test; }

  GpuSeconds& operator+=(const GpuSeconds& other) {
    upload += other.upload;
    draw += other.draw;
    reduce += other.reduce;
    test += other.test;
    return *this;
  }
};

/// The counts are the same on every backend and in every run. The times are not.
struct WorkCounts {
  uint64_t fragments = 0;
  uint64_t texels_read = 0;
  uint64_t triangles = 0;  ///< Drawn into depth, before any is clipped or found to face away.
  uint64_t queries = 0;    ///< Hardware queries or rays issued.
  double seconds = 0;      ///< The culler's own, by the wall clock. The replay fills it in.
  GpuSeconds gpu_seconds;

  WorkCounts& operator+=(const WorkCounts& other) {
    fragments += other.fragments;
    texels_read += other.texels_read;
    triangles += other.triangles;
    queries += other.queries;
    seconds += other.seconds;
    gpu_seconds += other.gpu_seconds;
    return *this;
  }
};

}  // namespace cull
