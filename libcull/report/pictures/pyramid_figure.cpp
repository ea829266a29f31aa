#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libcull/analysis/explain/texels.h"
#include "libcull/report/pictures/distance_scale.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"

namespace cull::pictures {
namespace {

constexpr int kNoTexel = -1;

/// For each pixel along an axis, the texel of a level that stands for it.
std::vector<int> texel_by_pixel(const kernels::PyramidParams& params, LevelAxis axis, int level) {
  std::vector<int> texels((params.levels[0].*axis).source_size, kNoTexel);
  for (int texel = 0; texel < (params.levels[level].*axis).size; ++texel) {
    const IndexRange tile = tile_of(params, axis, level, texel);
    std::fill_n(texels.begin() + tile.first, tile.size(), texel);
  }
  return texels;
}

/// One level's distances, for each pixel of its panel; negative where there is no texel.
std::vector<float> sample_level(const CpuPyramid& pyramid, const View& view, int level,
                                const Viewfinder& finder) {
  const kernels::PyramidParams& params = pyramid.params();
  const std::vector<int> columns = texel_by_pixel(params, &kernels::Level::x, level);
  const std::vector<int> rows = texel_by_pixel(params, &kernels::Level::y, level);
  std::vector<float> distances;
  for (int y = 0; y < finder.size().height; ++y) {
    const int row = rows[std::clamp(finder.pixel_y(y), 0, view.size.height - 1)];
    int last_column = kNoTexel;
    float distance = -1;
    for (int x = 0; x < finder.size().width; ++x) {
      const int column = columns[std::clamp(finder.pixel_x(x), 0, view.size.width - 1)];
      if (std::exchange(last_column, column) != column && row != kNoTexel) {
        distance = column == kNoTexel
                       ? -1
                       : static_cast<float>(distance_of_value(params.encoding, view,
                                                              pyramid.value(level, column, row)));
      }
      distances.push_back(distance);
    }
  }
  return distances;
}

Image level_panel(const std::vector<float>& distances, Size size, const DistanceScale& scale) {
  Image panel(size.width, size.height, kRed);
  Colour* const pixels = &panel.at(0, 0);
  for (size_t i = 0; i < distances.size(); ++i) {
    if (distances[i] < 0) continue;
    const bool repeats = i > 0 && distances[i] == distances[i - 1];
    pixels[i] = repeats ? pixels[i - 1] : scale.colour_of(distances[i]);
  }
  return panel;
}

}  // namespace

Figure pyramid_figure(const CpuPyramid& pyramid, const View& depth_view) {
  const kernels::PyramidParams& params = pyramid.params();
  const Viewfinder finder = Viewfinder::of_whole(depth_view.size, {640, 480});
  std::vector<std::vector<float>> levels(params.level_count);
  parallel_for(params.level_count, 1, [&](int64_t level) {
    levels[level] = sample_level(pyramid, depth_view, level, finder);
  });
  DistanceScale scale(heat);
  bool has_gap = false;
  for (const std::vector<float>& distances : levels) {
    for (const float distance : distances) {
      scale.include(distance);
      has_gap = has_gap || distance < 0;
    }
  }
  std::vector<Image> panels(params.level_count);
  parallel_for(params.level_count, 1, [&](int64_t level) {
    panels[level] = captioned(level_panel(levels[level], finder.size(), scale),
                              fmt::format("Level {}: {}x{}", level, params.levels[level].x.size,
                                          params.levels[level].y.size));
  });
  Figure figure{"The pyramid of the last test",
                {"Each texel lies over the pixels that it stands for. Unfiltered, on a log scale."},
                scale.legend(),
                grid_of(panels, 3)};
  if (has_gap) figure.legend.push_back({kRed, "in no texel: a dropped edge"});
  return figure;
}

}  // namespace cull::pictures
