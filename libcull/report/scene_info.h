#pragma once

#include <string>

#include "libcull/scene/summary.h"

namespace cull {

std::string scene_info_text(const SceneSummary& summary);
std::string scene_info_json(const SceneSummary& summary, const std::vector<std::string>& warnings);

}  // namespace cull
