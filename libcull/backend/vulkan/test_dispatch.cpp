#include "libcull/backend/vulkan/test_dispatch.h"

#include "libcull/backend/vulkan/shader_interface.h"
#include "libcull/backend/vulkan/shaders.h"
#include "libcull/backend/vulkan/usual_test.h"
#include "libcull/kernels/same_params.h"

namespace cull::vulkan {

std::array<uint32_t, 2> rows_of_groups(size_t groups) {
  const size_t rows = divide_rounding_up<size_t>(std::max<size_t>(groups, 1), 65535);
  return {static_cast<uint32_t>(divide_rounding_up(groups, rows)), static_cast<uint32_t>(rows)};
}

Dispatch test_dispatch(CommandStream& stream, const DeviceTest& test) {
  const DevicePyramid no_pyramid;
  const DevicePyramid& pyramid = test.pyramid != nullptr ? *test.pyramid : no_pyramid;
  kernels::TestInputs inputs{.params = test.params};
  for (int level = 0; level < pyramid.params().level_count; ++level) {
    inputs.level_offsets[level] = pyramid.params().levels[level].offset;
    inputs.level_strides[level] = pyramid.params().levels[level].stride;
  }
  const DeviceSet& set = test.verdicts;
  const kernels::TestConstants constants{.item_count = static_cast<int>(test.item_count),
                                         .words = static_cast<int>(set.words),
                                         .plane_stride = static_cast<int>(set.plane_stride()),
                                         .has_only = test.only != nullptr ? 1 : 0,
                                         .has_except = test.except != nullptr ? 1 : 0,
                                         .list_stride = set.list_stride};
  const auto drawn_of = [](const DeviceSet* from) {
    return from != nullptr ? from->drawn() : Slice{};
  };
  const bool is_usual = kernels::are_same_params(kernels::made_usual(test.params), test.params);
  const int occludes = test.params.tests_occlusion;
  return {
      .spirv = spirv_of(Shader::test),
      .specialization = {test.params.shape, occludes * test.params.lookup.footprint, occludes,
                         is_usual ? 1 : 0, test.params.plane_count},
      .push_constants = pushed(constants),
      .buffers = {stream.stage_copy(&inputs), test.bounds, pyramid.base(), pyramid.texels(),
                  drawn_of(test.only), drawn_of(test.except), set.planes, set.list_count, set.list,
                  test.counts},
      .groups = rows_of_groups(divide_rounding_up<uint32_t>(test.item_count, kernels::kGroupSize))};
}

}  // namespace cull::vulkan
