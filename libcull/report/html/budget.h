// What each part of report.html may take, so that it stays under 10 MB whatever the run.
#pragma once

#include <cstddef>

namespace cull::html {

inline constexpr size_t kStillBytes = 3'200'000;
inline constexpr size_t kPopPictureBytes = 2'200'000;
inline constexpr size_t kPyramidBytes = 2'000'000;
inline constexpr size_t kMostStills = 200;
/// Of all recipes together. A point is some 40 bytes, and a listed pop under 1,000.
inline constexpr size_t kMostPoints = 20'000;
inline constexpr size_t kMostListedPops = 400;
/// Later recipes have no timeline or pyramid.
inline constexpr size_t kMostRecipes = 64;

}  // namespace cull::html
