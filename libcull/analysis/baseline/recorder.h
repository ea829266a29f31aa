#pragma once

#include <map>

#include "libcull/analysis/baseline/frame_times.h"
#include "libcull/analysis/baseline/object_keys.h"

namespace cull {

/// A baseline for the timeline's frames, with no entries.
Baseline empty_baseline(const Timeline& timeline);

/// Makes the baseline that accepts every false cull of a run.
class BaselineRecorder {
 public:
  /// Both must outlive this.
  BaselineRecorder(const Scene& scene, const Timeline& timeline)
      : objects_(scene), times_(timeline), baseline_(empty_baseline(timeline)) {}

  void follow(const JudgedView& judged);
  /// The order of its entries does not depend on that of the objects.
  Baseline finish();

 private:
  struct Spell {
    FrameRange frames;
    uint64_t most = 0;
    uint64_t total = 0;
  };
  using RecipeAndView = std::pair<std::string, std::string>;

  void close(const RecipeAndView& where, Casualty casualty, const Spell& spell);

  ObjectKeys objects_;
  FrameTimes times_;
  Baseline baseline_;
  std::map<RecipeAndView, std::map<Casualty, Spell>> open_;
};

}  // namespace cull
