#pragma once

#include <limits>
#include <vector>

#include "libcull/report/pictures/figure.h"

namespace cull::pictures {

/// Colours distances by their logarithm, from light for the nearest to dark for the farthest.
class DistanceScale {
 public:
  explicit DistanceScale(Colour (*ramp)(float share)) : ramp_(ramp) {}

  void include(float distance);

  [[nodiscard]] Colour colour_of(float distance) const;
  [[nodiscard]] std::vector<Key> legend() const;

 private:
  Colour (*ramp_)(float share);
  float nearest_ = std::numeric_limits<float>::infinity();
  float farthest_ = 0;
};

}  // namespace cull::pictures
