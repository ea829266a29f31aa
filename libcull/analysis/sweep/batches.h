// Which recipes are played together, and over which frames.
#pragma once

#include <span>
#include <vector>

#include "libcull/analysis/job.h"
#include "libcull/analysis/sweep/sweep_result.h"

namespace cull {

/// What a job's judged frames hold.
struct Itinerary {
  explicit Itinerary(const Job& job);

  uint64_t views = 0;
  uint64_t samples_a_frame = 0;      ///< At most.
  std::vector<ProofSite> viewports;  ///< Ascending, each once.
};

struct SweepBatch {
  std::vector<size_t> entries;
  bool shares_passes = false;
  bool needs_history = false;
  std::vector<FrameRange> spans;  ///< In order. Only one if history is needed.
};

/// 0 leaves a size to be chosen. Neither changes the result.
struct TaskSizes {
  size_t recipes = 0;
  int64_t frames = 0;
};

/// A batch traces the truth once, so each is as large as about a gigabyte of memory allows.
std::vector<SweepBatch> plan_batches(const Job& job, const Itinerary& itinerary,
                                     std::span<const SweepEntry> entries, const TaskSizes& sizes);

}  // namespace cull
