#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "libcull/scene/path.h"

namespace cull {

/// Reads a path file, as docs/cameras.md describes it. The path has at least one shot; any fault
/// is an InputError that names the file, the line and the cause.
Path read_path(const std::filesystem::path& file);
/// The same from text; the message starts with the line.
Path parse_path(std::string_view text);

/// Writes the columns that the path needs, with digits enough to read back the same views.
void write_path(const Path& path, const std::filesystem::path& file);
std::string format_path(const Path& path);

}  // namespace cull
