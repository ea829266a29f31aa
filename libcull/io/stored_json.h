// The JSON files that cullcheck writes and later reads.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "libcull/io/gltf/field.h"
#include "libcull/scene/input_limits.h"

namespace cull {

using JsonField = gltf::Field;

inline constexpr Limit kStoredJsonLimit{uint64_t{1} << 28, "bytes of JSON"};

/// Parses the text, refuses any other `format`, and gives it to `read`. `kind` is a noun for
/// messages, such as "baseline". Throws InputError.
void parse_stored_json(std::string_view text, std::string_view kind, int format,
                       const std::function<void(JsonField root)>& read);

/// The same for a file, which errors then name. Returns its text, without a byte order mark.
std::string read_stored_json(const std::filesystem::path& path, std::string_view kind, int format,
                             const std::function<void(JsonField root)>& read);

/// The text as JSON stores it: bytes that are not UTF-8 become U+FFFD.
std::string valid_utf8(const std::string& text);

}  // namespace cull
