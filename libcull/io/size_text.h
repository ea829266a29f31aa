// Sizes and ranges as people type them. Both throw InputError.
#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "libcull/io/whole_number.h"
#include "libcull/scene/input_limits.h"
#include "libcull/scene/view.h"

namespace cull {

/// Reads WxH.
inline Size parse_size(std::string_view text) {
  const size_t cross = text.find_first_of("xX");
  const auto width = whole_number(text.substr(0, cross));
  const auto height =
      cross == std::string_view::npos ? std::nullopt : whole_number(text.substr(cross + 1));
  if (!width || !height || *width < 1 || *height < 1) {
    throw InputError("the size '{}' is not WIDTHxHEIGHT, such as 1920x1080", text);
  }
  kViewportSideLimit.check(std::max(*width, *height));
  return {static_cast<int>(*width), static_cast<int>(*height)};
}

/// Reads FIRST..LAST, or one number for both.
inline std::pair<int64_t, int64_t> parse_range(std::string_view text) {
  const size_t dots = text.find("..");
  const auto first = whole_number(text.substr(0, dots));
  const auto last = dots == std::string_view::npos ? first : whole_number(text.substr(dots + 2));
  if (!first || !last) throw InputError("the range '{}' is not FIRST..LAST, such as 10..20", text);
  return {*first, *last};
}

}  // namespace cull
