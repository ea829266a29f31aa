#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace cull::gltf {

/// Gives the bytes of a file, from its path relative to the glTF file, or throws InputError.
using FileReader = std::function<std::string(const std::string& relative_path)>;

/// The bytes behind a data URI or a file path. Any other scheme, and any host, is refused.
std::string read_uri(std::string_view uri, const FileReader& read_file);

std::string make_data_uri(std::string_view bytes,
                          std::string_view media_type = "application/octet-stream");

}  // namespace cull::gltf
