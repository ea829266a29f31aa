#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "libcull/scene/path.h"
#include "libcull/scene/timeline_options.h"

namespace cull {

/// Where on its track a view is in one frame.
struct TrackPlace {
  size_t track = 0;
  size_t row = 0;
  double fraction = 0;  ///< Of the way to the next row.
  bool cut = false;     ///< Whether a cut lies between the frame before and this one.
};

struct PlannedFrame {
  double time = 0;
  std::vector<TrackPlace> places;  ///< In the order of the tracks.
};

/// Which rows of a path make each frame. Its memory follows the rows, not the frames.
class FramePlan {
 public:
  /// Every track has shots, in order of time. Throws InputError for an unusable count or rate.
  FramePlan(const Path& path, const TimelineOptions& options);

  [[nodiscard]] int64_t frame_count() const { return frame_count_; }
  [[nodiscard]] PlannedFrame at(int64_t frame) const;

 private:
  /// A row's time, and how many rows of its track came before it at that time.
  struct Tick {
    double time;
    size_t repeat;

    bool operator==(const Tick&) const = default;
    bool operator<(const Tick& other) const {
      return time != other.time ? time < other.time : repeat < other.repeat;
    }
  };
  struct Rows {
    std::vector<Tick> ticks;
    std::vector<size_t> cuts;
  };

  [[nodiscard]] PlannedFrame frame_of_rows(const Tick& tick) const;
  [[nodiscard]] double progress(int64_t frame) const;
  [[nodiscard]] TrackPlace resampled_place(size_t track, int64_t frame) const;

  std::vector<Rows> tracks_;
  std::vector<Tick> row_frames_;  ///< Empty when resampling.
  double start_ = 0;
  double end_ = 0;
  int64_t frame_count_ = 0;
};

}  // namespace cull
