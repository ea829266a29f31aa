#pragma once

#include <atomic>
#include <cstdint>

#include "libcull/scene/input_limits.h"

namespace cull {

/// Adds up what a file unpacks to, across threads. Each count may be within its own limit and the
/// sum still enormous, as many things can refer to the same few bytes.
class DecodingBudget {
 public:
  explicit DecodingBudget(Limit limit = kDecodedByteLimit) : limit_(limit) {}

  /// Call before allocating.
  void spend(uint64_t bytes) { limit_.check(spent_ += bytes); }

 private:
  Limit limit_;
  std::atomic<uint64_t> spent_ = 0;
};

}  // namespace cull
