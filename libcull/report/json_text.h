#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace cull {

using Json = nlohmann::ordered_json;

/// Indented, with a final newline. Bytes of a name that are not UTF-8 become U+FFFD.
inline std::string json_text(const Json& json) {
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cull
