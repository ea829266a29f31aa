#pragma once

#include "libcull/scene/error.h"

namespace cull {

/// Runs `work`, putting `place()` in front of the message of any InputError.
template <class Place, class Work>
decltype(auto) naming_errors(const Place& place, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError("{}: {}", place(), error.what());
  }
}

}  // namespace cull
