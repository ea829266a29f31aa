#pragma once

#include <cstring>

namespace cull::kernels {

/// For the kernels' parameters, which have no padding. It tells -0 from 0, so it suits only choices
/// where "different" is safe, such as building something anew.
template <class Params>
bool are_same_params(const Params& a, const Params& b) {
  return std::memcmp(&a, &b, sizeof a) == 0;  // NOLINT(bugprone-suspicious-memory-comparison)
}

}  // namespace cull::kernels
