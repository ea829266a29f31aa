#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "libcull/report/pictures/image.h"

namespace cull::pictures {

std::string encode_png(const Image& image);
/// The quality is from 1 to 100.
std::string encode_jpeg(const Image& image, int quality);

/// Adds a text chunk with the file's name and a checksum of the rest, by which a later run knows
/// the file for its own.
std::string stamped(std::string_view png, std::string_view file_name);

/// Whether a file is just as `stamped` made it: not renamed, edited or a link.
bool has_intact_stamp(const std::filesystem::path& path);

}  // namespace cull::pictures
