#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <random>

namespace cull::testing {

/// The same numbers for a seed with every standard library, which std distributions do not give.
class RandomNumbers {
 public:
  explicit RandomNumbers(uint32_t seed) : engine_(seed) {}

  /// Both ends included.
  int whole(int least, int most) {
    return least + static_cast<int>(engine_() % (most - least + 1));
  }
  double real(double least, double most) {
    return least + (most - least) * std::ldexp(static_cast<double>(engine_()), -32);
  }
  /// As likely in each power of ten.
  double magnitude(double least, double most) {
    return std::exp(real(std::log(least), std::log(most)));
  }
  bool one_in(int chances) { return whole(1, chances) == 1; }

  template <class Value>
  Value pick(std::initializer_list<Value> values) {
    return values.begin()[whole(0, static_cast<int>(values.size()) - 1)];
  }

 private:
  std::mt19937 engine_;
};

}  // namespace cull::testing
