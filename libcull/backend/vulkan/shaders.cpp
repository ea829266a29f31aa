#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {
#include <spirv/reduce.h>
#include <spirv/test.h>
}  // namespace

std::span<const uint32_t> spirv_of(Shader shader) {
  if (shader == Shader::reduce) return reduce_spirv;
  return test_spirv;
}

}  // namespace cull::vulkan
