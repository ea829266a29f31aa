#include "libcull/scene/frame_plan.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace cull {
namespace {

int64_t frames_at_rate(double fps, double duration) {
  const double count = std::max(1.0, std::round(duration * fps)) + 1;
  if (count > static_cast<double>(kFrameLimit.most)) {
    throw InputError("{} seconds at {} frames a second is past the limit of {} frames", duration,
                     fps, kFrameLimit.most);
  }
  return static_cast<int64_t>(count);
}

}  // namespace

FramePlan::FramePlan(const Path& path, const TimelineOptions& options)
    : start_(path.front().shots.front().time), end_(start_) {
  if (options.frames && options.fps) throw InputError("give a frame count or a rate, not both");
  if (options.frames && *options.frames < 1) {
    throw InputError("the frame count is {}, but must be at least 1", *options.frames);
  }
  if (options.fps && !(*options.fps > 0 && std::isfinite(*options.fps))) {
    throw InputError("the frame rate is {}, but must be a number above 0", *options.fps);
  }

  for (const Track& track : path) {
    Rows& rows = tracks_.emplace_back();
    for (const Shot& shot : track.shots) {
      if (shot.cut) rows.cuts.push_back(rows.ticks.size());
      const bool repeats = !rows.ticks.empty() && rows.ticks.back().time == shot.time;
      rows.ticks.push_back({shot.time, repeats ? rows.ticks.back().repeat + 1 : 0});
    }
    start_ = std::min(start_, rows.ticks.front().time);
    end_ = std::max(end_, rows.ticks.back().time);
  }

  if (options.frames) {
    frame_count_ = *options.frames;
  } else if (options.fps && end_ > start_) {
    frame_count_ = frames_at_rate(*options.fps, end_ - start_);
  } else {
    for (const Rows& rows : tracks_) {
      row_frames_.insert(row_frames_.end(), rows.ticks.begin(), rows.ticks.end());
    }
    std::sort(row_frames_.begin(), row_frames_.end());
    row_frames_.erase(std::unique(row_frames_.begin(), row_frames_.end()), row_frames_.end());
    frame_count_ = static_cast<int64_t>(row_frames_.size());
  }
  kFrameLimit.check(frame_count_);
}

PlannedFrame FramePlan::at(int64_t frame) const {
  if (frame < 0 || frame >= frame_count_) {
    throw InputError("there is no frame {}: they go from 0 to {}", frame, frame_count_ - 1);
  }
  if (!row_frames_.empty()) return frame_of_rows(row_frames_[frame]);

  PlannedFrame planned{std::lerp(start_, end_, progress(frame)), {}};
  for (size_t track = 0; track < tracks_.size(); ++track) {
    TrackPlace place = resampled_place(track, frame);
    const size_t first_new_row = frame == 0 ? 0 : resampled_place(track, frame - 1).row + 1;
    const std::vector<size_t>& cuts = tracks_[track].cuts;
    const auto next_cut = std::ranges::lower_bound(cuts, first_new_row);
    place.cut = next_cut != cuts.end() && *next_cut <= place.row;
    if (std::ranges::binary_search(cuts, place.row + 1)) place.fraction = 0;
    planned.places.push_back(place);
  }
  return planned;
}

PlannedFrame FramePlan::frame_of_rows(const Tick& tick) const {
  PlannedFrame planned{tick.time, {}};
  for (size_t track = 0; track < tracks_.size(); ++track) {
    const Rows& rows = tracks_[track];
    const auto found = std::lower_bound(rows.ticks.begin(), rows.ticks.end(), tick);
    if (found == rows.ticks.end() || *found != tick) continue;
    const size_t row = found - rows.ticks.begin();
    planned.places.push_back({track, row, 0, std::ranges::binary_search(rows.cuts, row)});
  }
  return planned;
}

double FramePlan::progress(int64_t frame) const {
  return frame == 0 ? 0 : static_cast<double>(frame) / static_cast<double>(frame_count_ - 1);
}

TrackPlace FramePlan::resampled_place(size_t track, int64_t frame) const {
  const std::vector<Tick>& ticks = tracks_[track].ticks;
  if (frame == 0) return {track};
  if (start_ == end_) {
    // With no time to spread the frames over, the rows count as evenly spaced.
    const size_t steps = frame * (ticks.size() - 1);
    const size_t gaps = frame_count_ - 1;
    return {track, steps / gaps, static_cast<double>(steps % gaps) / static_cast<double>(gaps)};
  }

  // A frame that only rounding puts before a row is on that row, and takes its cut.
  const double time = std::lerp(start_, end_, progress(frame));
  const double rounding =
      4 * std::numeric_limits<double>::epsilon() * std::max(std::abs(start_), std::abs(end_));
  const auto next = std::ranges::upper_bound(ticks, time + rounding, {}, &Tick::time);
  if (next == ticks.begin()) return {track};
  const size_t row = next - ticks.begin() - 1;
  const double elapsed = time - ticks[row].time;
  if (next == ticks.end() || elapsed <= rounding) return {track, row};
  return {track, row, elapsed / (next->time - ticks[row].time)};
}

}  // namespace cull
