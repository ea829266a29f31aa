#pragma once

#include <functional>
#include <string>

#include "libcull/scene/error.h"

namespace cull::testing {

inline constexpr char kNotRefused[] = "nothing was refused";

/// The message of the InputError that `work` throws.
inline std::string refusal_of(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return kNotRefused;
}

}  // namespace cull::testing
