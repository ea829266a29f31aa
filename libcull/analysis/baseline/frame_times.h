#pragma once

#include <map>

#include "libcull/analysis/baseline/baseline.h"

namespace cull {

/// Goes between the frames of one run and the times that a baseline keeps.
class FrameTimes {
 public:
  /// The timeline must outlive this.
  explicit FrameTimes(const Timeline& timeline) : timeline_(&timeline) {}

  /// Fills in an entry's times and frames.
  void stamp(BaselineEntry& entry, FrameRange frames);
  /// The frames in which the entry accepts a loss; `first` is past `last` if there are none.
  FrameRange frames_of(const BaselineEntry& entry);
  /// Whether the path spans the times, and has a frame within them.
  bool samples(TimeRange times);

 private:
  double time_of(int64_t frame);
  /// The first frame after this time, or at it too.
  int64_t first_past(double time, bool or_at);

  const Timeline* timeline_;
  std::map<int64_t, double> times_;  ///< Working one out can pose the scene.
};

}  // namespace cull
