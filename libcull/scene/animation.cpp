#include "libcull/scene/animation.h"

#include <algorithm>

namespace cull {
namespace {

/// The keys on either side of a time; the same key twice outside the curve.
struct KeySpan {
  size_t before = 0;
  size_t after = 0;
  double seconds = 0;
  double fraction = 0;
};

KeySpan keys_around(const std::vector<float>& times, double time) {
  // Keys are floats: a step at 0.1f must have happened at the double 0.1, which is a hair earlier.
  const auto rounded = static_cast<float>(std::clamp<double>(time, -1e30, 1e30));
  const size_t after = std::ranges::upper_bound(times, rounded) - times.begin();
  if (after == 0) return {};
  const size_t before = after - 1;
  if (after == times.size()) return {before, before};
  const double seconds = static_cast<double>(times[after]) - times[before];
  return {before, after, seconds, std::max(0.0, (time - times[before]) / seconds)};
}

}  // namespace

void Curve::sample(double time, std::span<double> value) const {
  const KeySpan keys = keys_around(times, time);
  const size_t width = value.size();
  const float* before = values.data() + keys.before * values_per_key(width);
  const float* after = values.data() + keys.after * values_per_key(width);
  const double t = interpolation == Interpolation::step ? 0 : keys.fraction;
  const double s = 1 - t;
  for (size_t i = 0; i < width; ++i) {
    if (interpolation == Interpolation::cubic) {
      // The Hermite basis. Tangents are stored per second.
      value[i] = s * s * (1 + 2 * t) * before[width + i] + t * t * (1 + 2 * s) * after[width + i] +
                 keys.seconds * s * t * (s * before[2 * width + i] - t * after[i]);
    } else {
      value[i] = before[i] + t * (static_cast<double>(after[i]) - before[i]);
    }
  }
}

Eigen::Quaterniond Curve::sample_rotation(double time) const {
  if (interpolation != Interpolation::linear) {
    Eigen::Quaterniond rotation;
    sample(time, {rotation.coeffs().data(), 4});
    return rotation.normalized();
  }
  const KeySpan keys = keys_around(times, time);
  const auto at_key = [&](size_t key) {
    return Eigen::Quaternionf(&values[4 * key]).cast<double>().normalized();
  };
  return at_key(keys.before).slerp(keys.fraction, at_key(keys.after));
}

Transform NodeMotion::local_at(double time) const {
  Placement now = rest;
  if (!translation.empty()) translation.sample(time, {now.translation.data(), 3});
  if (!rotation.empty()) now.rotation = rotation.sample_rotation(time);
  if (!scale.empty()) scale.sample(time, {now.scale.data(), 3});
  return now.transform();
}

double NodeMotion::end_time() const {
  float end = 0;
  for (const Curve* curve : {&translation, &rotation, &scale, &morph_weights, &visibility}) {
    if (!curve->empty()) end = std::max(end, curve->times.back());
  }
  return end;
}

}  // namespace cull
