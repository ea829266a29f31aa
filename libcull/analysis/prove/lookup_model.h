#pragma once

#include <array>
#include <optional>
#include <vector>

#include "libcull/methods/recipe/recipe.h"
#include "libcull/scene/view.h"

namespace cull::proving {

/// Positions in pixels, both ends included.
struct Stretch {
  float least;
  float most;
};

/// The intervals that have one end in each stretch.
struct IntervalClass {
  Stretch low;
  Stretch high;
};

enum class End : uint8_t { low, high };

/// Along one axis of one level, the texels whose depth is never nearer than a pixel's.
struct Holders {
  std::vector<int> first;      ///< By pixel; above `last` if the level has lost the pixel.
  std::vector<int> last;       ///< By pixel.
  std::vector<int> next_lost;  ///< By pixel: the first lost one from there on, or one past the end.
  std::vector<int> beyond;     ///< By texel: the first pixel that only later texels hold.
};

/// A recipe's lookup at one size, asked of the real kernels about a wall with one pixel open.
/// That is the worst case: the farthest of some texels can only get farther if more is opened.
/// Axis 0 is x and axis 1 is y.
class LookupModel {
 public:
  LookupModel(const Recipe& recipe, const View& view);

  /// Whether every level holds every pixel.
  [[nodiscard]] bool loses_nothing() const;

  /// Rises with the position, and stays the same as long as that end touches the same texels on
  /// every level, and the same pixel if the recipe rounds to pixels.
  [[nodiscard]] int place_of(int axis, End end, float position) const;

  /// A pixel that an interval of the class may cover and yet not read, on some level that the other
  /// axis can lead to. Each end must keep its place within the class. The answer is exact for a
  /// single interval; for more, none means none, because every step is monotone in both ends.
  [[nodiscard]] std::optional<int> unread_pixel(int axis, const IntervalClass& ends) const;

  /// Whether the whole test culls a rectangle behind the wall.
  [[nodiscard]] bool culls(const Eigen::AlignedBox2d& rectangle, const Eigen::Vector2i& hole) const;

 private:
  kernels::TestParams params_;
  kernels::Lookup axis_lookup_;  ///< With a descent stated as the texels that it can reach.
  std::array<std::vector<Holders>, 2> holders_;  ///< By axis and level.
};

}  // namespace cull::proving
