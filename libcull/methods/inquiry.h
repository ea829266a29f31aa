#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace cull {

/// The items whose cause is not yet known, and the causes found so far.
template <class Cause>
struct Inquiry {
  Inquiry(std::span<const uint32_t> items, Cause otherwise)
      : open(items.begin(), items.end()), places(items.size()), causes(items.size(), otherwise) {
    for (size_t i = 0; i < places.size(); ++i) places[i] = i;
  }

  /// `cause_of(i)` gives the cause of `open[i]`, or nothing to leave it open.
  template <class CauseOf>
  void settle(const CauseOf& cause_of) {
    size_t kept = 0;
    for (size_t i = 0; i < open.size(); ++i) {
      if (const std::optional<Cause> cause = cause_of(i)) {
        causes[places[i]] = *cause;
      } else {
        open[kept] = open[i];
        places[kept++] = places[i];
      }
    }
    open.resize(kept);
    places.resize(kept);
  }

  std::vector<uint32_t> open;
  std::vector<size_t> places;
  std::vector<Cause> causes;
};

}  // namespace cull
