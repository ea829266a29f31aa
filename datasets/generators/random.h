#pragma once

#include <cstdint>
#include <iterator>
#include <random>

namespace cull::generators {

/// Gives the same numbers with every standard library: the standard fixes the engine's output,
/// but not that of its distributions.
///
/// Draw once a statement, or within braces. Compilers differ in the order that they evaluate
/// arguments and operands.
class Random {
 public:
  explicit Random(uint32_t seed) : engine_(seed) {}

  /// From 0 to `count` - 1.
  uint32_t below(size_t count) {
    return static_cast<uint32_t>((uint64_t{engine_()} * count) >> 32);
  }

  /// Both ends included.
  int integer(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }

  float real(float low, float high) {
    constexpr uint32_t kSteps = 1U << 24;  // All that a float holds exactly.
    return low + (high - low) * (static_cast<float>(below(kSteps)) / kSteps);
  }

  bool chance(float probability) { return real(0, 1) < probability; }

  template <class Range>
  const auto& pick(const Range& choices) {
    return choices[below(std::size(choices))];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace cull::generators
