#include "libcull/report/pictures/distance_scale.h"

#include <fmt/format.h>

#include <cmath>

#include "libcull/report/pictures/palette.h"

namespace cull::pictures {

void DistanceScale::include(float distance) {
  if (!(distance > 0) || std::isinf(distance)) return;
  nearest_ = std::min(nearest_, distance);
  farthest_ = std::max(farthest_, distance);
}

Colour DistanceScale::colour_of(float distance) const {
  if (std::isinf(distance)) return kBlack;
  if (distance <= nearest_) return ramp_(1);
  if (distance >= farthest_) return ramp_(0);
  return ramp_(std::log(farthest_ / distance) / std::log(farthest_ / nearest_));
}

std::vector<Key> DistanceScale::legend() const {
  constexpr int kSteps = 4;
  std::vector<Key> keys;
  for (int step = 0; step <= kSteps && nearest_ <= farthest_; ++step) {
    const float distance = nearest_ * std::pow(farthest_ / nearest_, 1.0F * step / kSteps);
    std::string label = fmt::format("{:.4g}", distance);
    if (keys.empty() || keys.back().meaning != label) keys.push_back({colour_of(distance), label});
  }
  if (!keys.empty()) keys.front().meaning.insert(0, "distance ");
  keys.push_back({kBlack, "sky"});
  return keys;
}

}  // namespace cull::pictures
