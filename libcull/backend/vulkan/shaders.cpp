#include "libcull/backend/vulkan/shaders.h"

namespace cull::vulkan {
namespace {
#include <spirv/census.h>
#include <spirv/clip.h>
#include <spirv/fill.h>
#include <spirv/gather.h>
#include <spirv/halve.h>
#include <spirv/reduce.h>
#include <spirv/resolve.h>
#include <spirv/set_up.h>
#include <spirv/test.h>
}  // namespace

std::span<const uint32_t> spirv_of(Shader shader) {
  const std::span<const uint32_t> all[] = {reduce_spirv,  halve_spirv,  test_spirv,
                                           gather_spirv,  set_up_spirv, fill_spirv,
                                           resolve_spirv, census_spirv, clip_spirv};
  return all[static_cast<size_t>(shader)];
}

}  // namespace cull::vulkan
