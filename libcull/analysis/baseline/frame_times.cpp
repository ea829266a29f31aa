#include "libcull/analysis/baseline/frame_times.h"

#include <algorithm>
#include <cmath>

namespace cull {
namespace {

double to_microseconds(double seconds) {
  return std::round(seconds * 1e6) / 1e6;
}

}  // namespace

double FrameTimes::time_of(int64_t frame) {
  const auto [known, is_new] = times_.try_emplace(frame);
  if (is_new) known->second = to_microseconds(timeline_->at(frame).time);
  return known->second;
}

int64_t FrameTimes::first_past(double time, bool or_at) {
  int64_t first = 0;
  for (int64_t end = timeline_->frame_count(); first < end;) {
    const int64_t middle = (first + end) / 2;
    if (or_at ? time_of(middle) >= time : time_of(middle) > time) {
      end = middle;
    } else {
      first = middle + 1;
    }
  }
  return first;
}

void FrameTimes::stamp(BaselineEntry& entry, FrameRange frames) {
  entry.frames = frames;
  entry.time = {time_of(frames.first), time_of(frames.last)};
  const double before = time_of(std::max<int64_t>(frames.first - 1, 0));
  const double after = time_of(std::min(frames.last + 1, timeline_->frame_count() - 1));
  entry.gaps = {to_microseconds(entry.time.from - before), to_microseconds(after - entry.time.to)};
}

FrameRange FrameTimes::frames_of(const BaselineEntry& entry) {
  // Short of the frames across the gaps, however their times were rounded.
  const auto reach = [](double gap) { return std::max(gap - 2.5e-6, 0.0); };
  FrameRange frames{first_past(entry.time.from - reach(entry.gaps[0]), true),
                    first_past(entry.time.to + reach(entry.gaps[1]), false) - 1};
  if (!entry.frames) return frames;
  // Where the frames of a path share a time, only their numbers tell them apart.
  const auto is_at = [&](int64_t frame, double time) {
    return frame < timeline_->frame_count() && time_of(frame) == time;
  };
  if (entry.gaps[0] == 0 && is_at(entry.frames->first, entry.time.from)) {
    frames.first = entry.frames->first;
  }
  if (entry.gaps[1] == 0 && is_at(entry.frames->last, entry.time.to)) {
    frames.last = entry.frames->last;
  }
  return frames;
}

bool FrameTimes::samples(TimeRange times) {
  return time_of(0) <= times.from && times.to <= time_of(timeline_->frame_count() - 1) &&
         first_past(times.from, true) < first_past(times.to, false);
}

}  // namespace cull
