#pragma once

#include <string>
#include <string_view>

namespace cull {

/// A suite for each recipe. A baseline's accepted entries are skipped cases, and its mended ones
/// passed cases.
std::string junit_xml(std::string_view result_json);

}  // namespace cull
