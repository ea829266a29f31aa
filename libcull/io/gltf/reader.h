#pragma once

#include <string_view>

#include "libcull/io/gltf/uri.h"
#include "libcull/scene/input_limits.h"
#include "libcull/scene/scene.h"

namespace cull::gltf {

/// Reads the default scene of a glTF or GLB file. The result still needs `validate`.
Scene read_scene(std::string_view bytes, const FileReader& read_file,
                 Limit decoded_bytes = kDecodedByteLimit);

}  // namespace cull::gltf
