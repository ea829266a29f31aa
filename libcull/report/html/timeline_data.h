#pragma once

#include <array>
#include <string>
#include <vector>

#include "libcull/analysis/job.h"
#include "libcull/report/json_text.h"

namespace cull::html {

/// Gathers what timeline.js shows. A long run is cut into stretches, and each is stood for by the
/// frame that lost the most, so that no false cull is averaged away.
class TimelineData {
 public:
  explicit TimelineData(const Job& job);

  void follow(const JudgedView& judged);
  [[nodiscard]] Json json();

 private:
  /// One frame of one recipe, over all its views.
  struct Point {
    int64_t frame = -1;
    uint64_t visible = 0;
    uint64_t missed = 0;
    uint64_t culled = 0;  ///< Hidden, in the frustum and not drawn.
    uint64_t false_culls = 0;
    uint64_t lost = 0;
  };
  /// Around one false cull: left, top, right and bottom, in thousandths of the view.
  using Mark = std::array<int, 4>;
  struct Still {
    int64_t frame = -1;
    std::string view;
    uint64_t lost = 0;
    std::string image;
    std::vector<std::vector<Mark>> marks;  ///< By recipe.
  };

  [[nodiscard]] size_t stretch_of(int64_t frame, size_t stretches) const;
  void close_point(size_t recipe);
  void follow_stills(const JudgedView& judged);

  FrameRange range_;
  std::vector<std::vector<Point>> points_;  ///< By recipe and stretch.
  std::vector<Point> open_points_;
  std::vector<Still> stills_;
  Still candidate_;
};

}  // namespace cull::html
