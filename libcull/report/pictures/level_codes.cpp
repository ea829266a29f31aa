#include "libcull/report/pictures/level_codes.h"

#include <algorithm>
#include <cmath>

#include "libcull/analysis/explain/texels.h"

namespace cull::pictures {
namespace {

int code_of_distance(float distance) {
  if (!(distance > 0)) return 0;
  if (std::isinf(distance)) return 65535;
  return static_cast<int>(std::clamp(32768.5F + 1024 * std::log2(distance), 0.0F, 65534.0F));
}

}  // namespace

Image level_codes(const CpuPyramid& pyramid, const View& depth_view, int level) {
  const kernels::PyramidParams& params = pyramid.params();
  Image codes(params.levels[level].x.size, params.levels[level].y.size, {});
  parallel_for(codes.height(), 16, [&](int64_t y) {
    for (int x = 0; x < codes.width(); ++x) {
      const auto distance = static_cast<float>(
          distance_of_value(params.encoding, depth_view, pyramid.value(level, x, y)));
      const int code = code_of_distance(distance);
      codes.at(x, y) = {static_cast<uint8_t>(code >> 8), static_cast<uint8_t>(code), 0};
    }
  });
  return codes;
}

}  // namespace cull::pictures
