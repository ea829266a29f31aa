// False culls that a team has accepted, so that only others fail a run.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "libcull/analysis/result.h"
#include "libcull/scene/input_limits.h"

namespace cull {

/// Names an object without its id, which any edit of the scene can change.
struct ObjectKey {
  std::string name;
  /// The centre of its box at rest. Only where other objects have the same name.
  std::optional<std::array<double, 3>> at;
};

/// In seconds, rounded to microseconds.
struct TimeRange {
  double from = 0;
  double to = 0;
};

/// An object falsely culled for one cause in consecutive frames of one view.
struct BaselineEntry {
  std::string recipe;
  std::string view;
  ObjectKey object;
  FalseCause cause = FalseCause::unjustified;
  TimeRange time;  ///< Of its first and last frame.
  /// Seconds to the frames before and after. Where in these gaps the pop began and ended is
  /// unknown.
  std::array<double, 2> gaps{};
  std::optional<FrameRange> frames;
  uint64_t pixels = 0;  ///< The most lost in one frame.
  std::optional<uint64_t> total_pixels;
};

struct Baseline {
  static constexpr int kFormat = 1;
  static constexpr Limit kEntryLimit{1 << 19, "accepted false culls"};

  Size size;  ///< Of the path's first view.
  int msaa = 1;
  int64_t frames = 0;  ///< Of the whole path.
  std::vector<BaselineEntry> entries;
};

enum class EntryState : uint8_t {
  seen,
  mended,     ///< Its whole time range was judged, and nothing was lost.
  unchecked,  ///< Its recipe, its view or some of its time range was not judged.
};

/// How a baseline's entries fared in a run.
struct BaselineFindings {
  Baseline baseline;
  std::vector<EntryState> states;  ///< For each entry.
  std::vector<std::string> notes;  ///< Differences between the runs that can explain a failure.
};

/// Throws InputError.
Baseline read_baseline(const std::filesystem::path& path);
/// JSON with an entry a line, so that it diffs well.
std::string baseline_text(const Baseline& baseline);
/// One entry, as a JSON object on one line.
std::string entry_text(const BaselineEntry& entry);

}  // namespace cull
