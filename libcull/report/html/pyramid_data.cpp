#include "libcull/report/html/pyramid_data.h"

#include <algorithm>

#include "libcull/analysis/causes/trial.h"
#include "libcull/analysis/explain/texels.h"
#include "libcull/report/labels.h"
#include "libcull/report/pictures/embedded_image.h"
#include "libcull/report/pictures/level_codes.h"
#include "libcull/report/pictures/palette.h"

namespace cull::html {
namespace {

/// How many pixels each texel along an axis stands for.
std::vector<int> tile_sizes(const kernels::PyramidParams& params, LevelAxis axis, int level) {
  std::vector<int> sizes((params.levels[level].*axis).size);
  for (int texel = 0; texel < std::ssize(sizes); ++texel) {
    sizes[texel] = std::max(tile_of(params, axis, level, texel).size(), 0);
  }
  return sizes;
}

}  // namespace

Json pyramid_json(const JudgedView& judged, size_t most_bytes) {
  const std::optional<Evidence>& evidence = judged.outcome.evidence;
  if (!evidence || evidence->depth == nullptr) return nullptr;
  const Trial trial = Trial::of(judged.recipe, *evidence);
  TrialBench bench;
  bench.forget(&*evidence);
  const CpuPyramid& pyramid = bench.pyramid_for(trial);
  const kernels::PyramidParams& params = pyramid.params();

  Json levels = Json::array();
  size_t last_bytes = 0;
  // A level packs to at least twice the one above, so a hopeless one is not even tried.
  for (int level = params.level_count - 1; level >= 0 && 2 * last_bytes <= most_bytes; --level) {
    Json entry{
        {"level", level},
        {"columns", tile_sizes(params, &kernels::Level::x, level)},
        {"rows", tile_sizes(params, &kernels::Level::y, level)},
        {"image", pictures::png_uri(pictures::level_codes(pyramid, trial.depth_view, level))}};
    last_bytes = entry.dump().size();
    if (last_bytes > most_bytes) break;
    most_bytes -= last_bytes;
    levels.insert(levels.begin(), std::move(entry));
  }
  if (levels.empty()) return nullptr;
  return {{"frame", judged.frame.frame},
          {"view", shortened(judged.frame.view.name)},
          {"current", evidence->is_current},
          {"size", {params.levels[0].x.source_size, params.levels[0].y.source_size}},
          {"levels", std::move(levels)}};
}

Json ramp_json() {
  Json ramp;
  for (int step = 0; step < 256; ++step) {
    const pictures::Colour colour = pictures::heat(static_cast<float>(step) / 255);
    ramp.push_back({colour.red, colour.green, colour.blue});
  }
  return ramp;
}

}  // namespace cull::html
