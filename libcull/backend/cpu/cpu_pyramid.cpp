#include "libcull/backend/cpu/cpu_pyramid.h"

#include <omp.h>

#include <algorithm>

namespace cull {

size_t storage_words(const kernels::PyramidParams& params) {
  const kernels::Level& top = params.levels[params.level_count - 1];
  return top.offset + size_t{1} * top.stride * top.y.size;
}

void CpuPyramid::build(const float* depths, const kernels::PyramidParams& params,
                       InstructionSet set) {
  params_ = params;
  texels_.resize(std::max<size_t>(storage_words(params), 1));
  const auto* depth_bits = reinterpret_cast<const int32_t*>(depths);
  view_.texels = texels_.data();
  view_.base = params.base_is_depth != 0 ? depth_bits : texels_.data();

  for (int index = 0; index < params.level_count; ++index) {
    view_.offsets[index] = params.levels[index].offset;
    view_.strides[index] = params.levels[index].stride;
  }

  const auto reduce = [&](int index, int first_row, int end_row) {
    cpu_kernels_for(set).reduce(
        {.params = &params_,
         .level = index,
         .source = index == 0 ? depth_bits : row(index - 1, 0),
         .source_stride = index == 0 ? params.depth_stride : view_.strides[index - 1],
         .texels = texels_.data(),
         .first_row = first_row,
         .end_row = end_row});
  };
  // A band of rows goes through several levels while it is in the cache, and with no wait for other
  // threads, unless texels overlap and so need rows of the next band.
  const int top = params.level_count - 1;
  const int levels_a_band = params.levels[top].y.overlap != 0 ? 1 : 4;
  for (int first = params.base_is_depth; first <= top; first += levels_a_band) {
    const int last = std::min(first + levels_a_band - 1, top);
    const int bands = params.levels[last].y.size;
    const kernels::Level& finest = params.levels[first];
    constexpr int kTexelsWorthAThread = 1 << 15;
    const int jobs = std::clamp(finest.x.source_size * finest.y.source_size / kTexelsWorthAThread,
                                1, std::min(omp_get_max_threads(), bands));
    // Each thread takes the same rows every time, so what it writes is still in its own cache.
#pragma omp parallel for schedule(static) if (jobs > 1)
    for (int job = 0; job < jobs; ++job) {
      const int end_band = bands * (job + 1) / jobs;
      const int step = first == last ? bands : 1;
      for (int band = bands * job / jobs; band < end_band; band += step) {
        const int next = std::min(band + step, end_band);
        for (int index = first; index <= last; ++index) {
          reduce(index, band << (last - index),
                 next == bands ? params.levels[index].y.size : next << (last - index));
        }
      }
    }
  }
}

}  // namespace cull
