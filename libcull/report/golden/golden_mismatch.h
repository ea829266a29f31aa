// A mismatch in words and in pictures.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "libcull/analysis/golden/golden.h"

namespace cull {

/// "frame 3, view 'left'".
std::string mismatch_place(const GoldenMismatch& mismatch);
/// "depth: 3 of 4,096 differ; the first, at 5,7, was 0.25 and is 0.5".
std::string change_text(const Scene& scene, const LayerChange& change);

/// Returns the files written.
std::vector<std::filesystem::path> write_mismatch_pictures(const Scene& scene,
                                                           const GoldenMismatch& mismatch,
                                                           const std::filesystem::path& folder);
/// Removes only files that are still as they were written.
void remove_mismatch_pictures(const std::filesystem::path& folder);

}  // namespace cull
