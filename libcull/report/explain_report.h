// The answers of `explain`, for people and for programs.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/explain/explanation.h"

namespace cull {

/// `pictures` has a path for each explanation, or none.
std::string explanation_text(const Job& job, std::span<const Explanation> explanations,
                             std::span<const std::filesystem::path> pictures);
std::string explanation_json(const Job& job, std::span<const Explanation> explanations,
                             std::span<const std::filesystem::path> pictures);

/// A picture for each explanation. None appears or is replaced until all are written.
std::vector<std::filesystem::path> write_explanation_pictures(
    const Job& job, std::span<const Explanation> explanations, const std::filesystem::path& folder);

}  // namespace cull
