#pragma once

#include <vector>

#include "libcull/analysis/audit/depth_reading.h"
#include "libcull/analysis/audit/solid.h"
#include "libcull/analysis/loss_finder.h"

namespace cull::audits {

/// How much of a bound the depth leaves open, in rising order.
enum class Exposure : uint8_t {
  outside,  ///< It is out of view.
  hidden,   ///< It is clearly behind the depth at every sample that it covers.
  tied,     ///< It is within the tolerance of the depth, or shows only at its very edge.
  shows,
};

/// Tests bounds at every sample that they cover. A pyramid only skips where they are hidden.
class BoundTester {
 public:
  /// Both must outlive this.
  BoundTester(const DepthReading& depth, const CapturedObjects& objects);

  /// It stops as soon as it finds `enough`.
  [[nodiscard]] Exposure exposure(size_t object, Exposure enough = Exposure::shows) const;
  /// Where it is clearly before the depth, in the order of a quadtree.
  [[nodiscard]] std::vector<SamplePlace> showing_samples(size_t object) const;

 private:
  struct Level {
    int width = 0;
    std::vector<float> most_distances;

    [[nodiscard]] float at(int x, int y) const { return most_distances[size_t{1} * y * width + x]; }
  };
  /// Calls `visit(place, entry)` wherever a bound may not be hidden, until that returns true.
  template <class Visit>
  struct Search;

  /// Where the rectangle touches at most two texels each way.
  static int level_for(const PixelRect& rect);
  [[nodiscard]] bool is_clear_of_edges(const Solid& solid, SamplePlace place) const;

  const DepthReading* depth_;
  const CapturedObjects* objects_;
  std::vector<Level> levels_;
};

}  // namespace cull::audits
