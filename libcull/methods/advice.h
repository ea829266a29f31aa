#pragma once

#include <span>
#include <string_view>

#include "libcull/methods/cause_names.h"
#include "libcull/methods/recipe/recipe.h"

namespace cull {

/// What a cause means under a method with no pyramid, and how to rule it out.
template <class Cause>
struct Advice {
  Cause cause;
  std::string_view meaning;  ///< A clause.
  /// Makes the least change that helps, only to settings that the method obeys. Null if none does.
  void (*mend)(Recipe&) = nullptr;
};

/// A cause that is not listed keeps its general meaning, and has no mend.
struct MethodAdvice {
  std::span<const Advice<FalseCause>> false_culls;
  std::span<const Advice<MissedCause>> missed_culls;
};

/// Empty for the methods that the pyramid's experiments explain.
MethodAdvice advice_of(Method method);

}  // namespace cull
