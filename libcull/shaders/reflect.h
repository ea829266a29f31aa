#pragma once

#include <array>

#include "libcull/shaders/compile.h"
#include "libcull/shaders/layout.h"

namespace cull::shaders {

enum class ResourceKind : uint8_t {
  push_constants,
  uniform_buffer,
  storage_buffer,
  texture,
  sampler,
  texture_with_sampler,
  storage_image,
};

constexpr bool is_block(ResourceKind kind) {
  return kind <= ResourceKind::storage_buffer;
}

struct Resource {
  ResourceKind kind;
  std::string name;
  std::string instance;  ///< A block's other name, if it has one.
  uint32_t set = 0;
  uint32_t binding = 0;  ///< Blocks that share one are views of the same buffer.
  bool is_written = false;
  Layout layout;
};

/// What a compute shader needs from its host. Resources that it never touches are left out.
struct Interface {
  std::string entry;
  std::vector<Resource> resources;
  std::map<uint32_t, uint32_t> constants;  ///< The bits of those that are specialized, by id.
  std::array<uint32_t, 3> group_size{};
  uint64_t shared_bytes = 0;  ///< Without padding.
  std::vector<uint32_t> capabilities;
  std::vector<std::string> extensions;
};

/// Specialization constants, by name or id.
using Constants = std::map<std::string, double>;

/// The SPIR-V must be valid. Throws InputError for what cannot be bound.
Interface reflect(const Spirv& spirv, const std::string& entry, const Constants& constants);

}  // namespace cull::shaders
