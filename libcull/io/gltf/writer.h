#pragma once

#include <string>

#include "libcull/scene/scene.h"

namespace cull::gltf {

enum class BufferPlace { binary_chunk, data_uri };

struct EncodedScene {
  std::string json;
  std::string binary;  ///< The one buffer, a multiple of 4 bytes long.
};

/// Validates the scene first.
EncodedScene encode_scene(const Scene& scene, BufferPlace buffer_place);

}  // namespace cull::gltf
