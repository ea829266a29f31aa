#pragma once

#include <string>

#include "libcull/analysis/bake/bake.h"

namespace cull {

inline constexpr int kBakeResultFormat = 1;

std::string bake_text(const BakeResult& result);
std::string bake_json(const BakeResult& result);

}  // namespace cull
