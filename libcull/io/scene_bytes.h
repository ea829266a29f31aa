#pragma once

#include <filesystem>
#include <string>

namespace cull {

/// The whole of a scene file, or of a file that it refers to. Only regular files are read, so a
/// scene cannot make the program wait on a pipe or device. The InputError gives the cause alone.
std::string read_scene_bytes(const std::filesystem::path& path);

/// Where a file lies that a scene in `folder` refers to, with Windows' separators or ours.
std::filesystem::path referenced_path(const std::filesystem::path& folder, std::string reference);

}  // namespace cull
