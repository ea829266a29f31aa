#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "libcull/scene/animation.h"

/// Numbers and names that both the reader and the writer need.
namespace cull::gltf {

inline constexpr std::string_view kGlbMagic = "glTF";
inline constexpr std::string_view kJsonChunk = "JSON";
inline constexpr std::string_view kBinaryChunk{"BIN\0", 4};
inline constexpr uint32_t kGlbVersion = 2;
inline constexpr size_t kGlbHeaderSize = 12;
inline constexpr size_t kChunkHeaderSize = 8;

enum class ComponentType : uint16_t {
  int8 = 5120,
  uint8 = 5121,
  int16 = 5122,
  uint16 = 5123,
  uint32 = 5125,
  float32 = 5126,
};

/// In the order of raster::Wrap.
inline constexpr std::array<uint64_t, 3> kWrapCodes{10497, 33071, 33648};

/// In the order of Interpolation.
inline constexpr std::array<std::string_view, 3> kInterpolationNames{"STEP", "LINEAR",
                                                                     "CUBICSPLINE"};

/// A property of a node that animation can change.
struct AnimatedProperty {
  const char* path;  ///< As it follows `/nodes/N/` in a pointer.
  Curve NodeMotion::* curve;
  int components;
};

inline constexpr std::array kAnimatedProperties{
    AnimatedProperty{"translation", &NodeMotion::translation, 3},
    AnimatedProperty{"rotation", &NodeMotion::rotation, 4},
    AnimatedProperty{"scale", &NodeMotion::scale, 3},
    AnimatedProperty{"weights", &NodeMotion::morph_weights, 1},
    AnimatedProperty{"extensions/KHR_node_visibility/visible", &NodeMotion::visibility, 1}};

/// Empty for a number of components that no accessor here has.
constexpr std::string_view accessor_type(int components) {
  constexpr std::array<std::string_view, 5> kVectors{"", "SCALAR", "VEC2", "VEC3", "VEC4"};
  if (components == 16) return "MAT4";
  return components < 5 ? kVectors[components] : "";
}

}  // namespace cull::gltf
