#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "libcull/scene/scene.h"

namespace cull {

/// The rows of one view of one frame.
struct VerdictRows {
  uint32_t first_line = 0;
  std::vector<uint32_t> drawn;  ///< Items, in any order.
  std::vector<uint32_t> dropped;
  bool is_declared_empty = false;
};

struct VerdictTable {
  bool names_views = false;  ///< If not, every view's name is empty here.
  std::map<std::pair<int64_t, std::string>, VerdictRows> views;  ///< By frame and view.
};

/// Reads what an engine drew, as docs/verdicts.md describes. Every InputError starts with the line.
VerdictTable parse_verdict_table(std::string_view csv, const Scene& scene);

}  // namespace cull
