#include "libcull/analysis/explain/test_steps.h"

#include <algorithm>
#include <limits>

namespace cull {
namespace {

/// Along one axis, what the deciding look did with the texels of its level.
struct AxisReading {
  IndexRange pixels;  ///< Of the rectangle.
  IndexRange span;    ///< As the kernel reports it.
  enum class Kind : uint8_t { nothing, ends, filtered_ends, span, all_under, some_under } kind;

  [[nodiscard]] TexelUse use_of(int texel, bool is_under) const {
    const int from_an_end = std::min(std::abs(texel - span.first), std::abs(texel - span.last));
    if (kind == Kind::ends || kind == Kind::filtered_ends) {
      if (from_an_end == 0) return TexelUse::read;
      if (from_an_end == 1 && kind == Kind::filtered_ends) return TexelUse::unknown;
    }
    if (kind == Kind::span && span.contains(texel)) return TexelUse::read;
    if (kind == Kind::all_under && is_under) return TexelUse::read;
    return kind == Kind::some_under && is_under ? TexelUse::unknown : TexelUse::beside;
  }
};

AxisReading::Kind reading_kind(const TestSteps& steps) {
  using Kind = AxisReading::Kind;
  const auto& footprint = steps.recipe.footprint;
  if (steps.looks.back().texels == 0) return Kind::nothing;
  if (steps.descends()) {
    return steps.trace.verdict == kernels::kVerdictOccluded ? Kind::all_under : Kind::some_under;
  }
  if (steps.looks.size() > 1 || footprint.kind >= kernels::kFootprintGrid) return Kind::span;
  const bool blends_corners =
      footprint.kind == kernels::kFootprintCorners && footprint.filter == kernels::kFilterBilinear;
  return blends_corners ? Kind::filtered_ends : Kind::ends;
}

/// The lines under the rectangle, those read and those over `shown`, with one more at each end.
std::vector<TexelLine> texel_lines(const kernels::PyramidParams& pyramid, LevelAxis axis, int level,
                                   const AxisReading& reading, IndexRange shown) {
  const int size = (pyramid.levels[level].*axis).size;
  std::vector<TexelLine> lines(size);
  std::vector<IndexRange> shares(size);  // Of the rectangle's pixels.
  std::vector<bool> is_reached((pyramid.levels[0].*axis).source_size);
  IndexRange kept = reading.span;
  for (int texel = 0; texel < size; ++texel) {
    const IndexRange behind = pixels_behind(pyramid, axis, level, texel);
    shares[texel] = behind.shared_with(reading.pixels);
    const bool is_under = shares[texel].size() > 0;
    lines[texel] = {texel, tile_of(pyramid, axis, level, texel), is_under,
                    reading.use_of(texel, is_under)};
    if (lines[texel].use != TexelUse::beside) {
      std::fill_n(is_reached.begin() + behind.first, behind.size(), true);
    }
    if (is_under || lines[texel].tile.shared_with(shown).size() > 0) {
      kept = {std::min(kept.first, texel), std::max(kept.last, texel)};
    }
  }
  for (TexelLine& line : lines) {
    // Padding only repeats the last pixel.
    if (line.tile.size() == 0) continue;
    for (int pixel = shares[line.index].first; pixel <= shares[line.index].last; ++pixel) {
      if (!is_reached[pixel]) line.use = TexelUse::missed;
    }
  }
  return {lines.begin() + std::max(kept.first - 1, 0),
          lines.begin() + std::min(kept.last + 2, size)};
}

/// `look` is the trace of the deciding look alone.
TexelPatch patch_of(const TestSteps& steps, const CpuPyramid& pyramid, const kernels::Trace& look,
                    const FalseCull* false_cull) {
  const AxisReading x{{look.first_column, look.last_column},
                      {look.first_texel_x, look.last_texel_x},
                      reading_kind(steps)};
  const AxisReading y{
      {look.first_row, look.last_row}, {look.first_texel_y, look.last_texel_y}, x.kind};
  IndexRange lost_x = x.pixels;
  IndexRange lost_y = y.pixels;
  if (false_cull != nullptr && steps.is_aligned) {
    const auto [top, bottom] = std::ranges::minmax(false_cull->lost, {}, &SamplePlace::y);
    lost_x = {false_cull->lost.front().x, false_cull->lost.back().x};
    lost_y = {top.y, bottom.y};
  }
  TexelPatch patch{texel_lines(pyramid.params(), &kernels::Level::x, steps.level(), x, lost_x),
                   texel_lines(pyramid.params(), &kernels::Level::y, steps.level(), y, lost_y)};
  for (const TexelLine& row : patch.rows) {
    const int32_t* first = pyramid.row(steps.level(), row.index) + patch.columns.front().index;
    patch.nearnesses.insert(patch.nearnesses.end(), first, first + patch.columns.size());
  }
  return patch;
}

/// Reads all that the rectangle touches on one level, as a refinement does.
Trial whole_level(Trial trial, int level) {
  trial.recipe.mip = {.rule = kernels::kMipBase, .offset = level};
  trial.recipe.footprint = {.kind = kernels::kFootprintWhole,
                            .budget = std::numeric_limits<int>::max()};
  return trial;
}

bool has_same_pixels(const View& a, const View& b) {
  return a.eye == b.eye && a.axes == b.axes && a.size == b.size &&
         a.orthographic == b.orthographic && a.window.min() == b.window.min() &&
         a.window.max() == b.window.max();
}

}  // namespace

TexelUse TexelPatch::use(size_t column, size_t row) const {
  const TexelLine& x = columns[column];
  const TexelLine& y = rows[row];
  if (x.use == TexelUse::missed || y.use == TexelUse::missed) {
    return x.is_under && y.is_under ? TexelUse::missed : TexelUse::beside;
  }
  return std::max(x.use, y.use);
}

StoredDepth TestSteps::depth_of(int32_t nearness) const {
  const float value = kernels::decode_nearness(recipe.depth.encoding, nearness);
  return {value, distance_of_value(recipe.depth.encoding, depth_view, value)};
}

Texel TestSteps::texel(int level, int x, int y, int32_t nearness) const {
  return {level, x, y, depth_of(nearness),
          is_hidden_by(recipe.decision.tie, trace.nearness, nearness)};
}

Texel TestSteps::patch_texel(size_t column, size_t row) const {
  return texel(level(), patch.columns[column].index, patch.rows[row].index,
               patch.nearnesses[row * patch.columns.size() + column]);
}

TestSteps::Listing TestSteps::list(TexelUse use, size_t most) const {
  Listing listing;
  for (size_t row = 0; row < patch.rows.size(); ++row) {
    for (size_t column = 0; column < patch.columns.size(); ++column) {
      if (patch.use(column, row) != use) continue;
      ++listing.count;
      const Texel found = patch_texel(column, row);
      const auto distance = [](const Texel& listed) { return listed.depth.distance; };
      listing.farthest.insert(
          std::ranges::upper_bound(listing.farthest, distance(found), std::greater(), distance),
          found);
      if (listing.farthest.size() > most) listing.farthest.pop_back();
    }
  }
  return listing;
}

TestSteps retrace_test(const FrameView& frame, const Trial& trial, uint32_t item,
                       const FalseCull* false_cull, TrialBench& bench) {
  const auto run = [&](const Trial& variant) {
    return bench.run(frame, variant, {&item, 1}).front();
  };
  TestSteps steps{run(trial), trial.recipe, trial.depth_view,
                  has_same_pixels(trial.lookup_view, frame.view)};

  // A trace reports only the first look. Its count of texels tells how many finer ones followed.
  Trial partial = trial;
  partial.recipe.footprint.refine = 0;
  kernels::Trace look = run(partial);
  steps.looks.push_back({look.level, look.texels_read});
  if (look.texels_read > 0 && !steps.descends())
    steps.looks[0].farthest = steps.depth_of(look.farthest);
  for (int read = look.texels_read; read < steps.trace.texels_read; read += look.texels_read) {
    look = run(whole_level(trial, steps.level() - 1));
    steps.looks.push_back({look.level, look.texels_read, steps.depth_of(look.farthest)});
  }

  const CpuPyramid& pyramid = bench.pyramid_for(trial);
  const kernels::Level& level = pyramid.params().levels[steps.level()];
  steps.level_count = pyramid.params().level_count;
  steps.level_size = {level.x.size, level.y.size};
  steps.patch = patch_of(steps, pyramid, look, false_cull);
  if (false_cull != nullptr && steps.trace.verdict == kernels::kVerdictOccluded) {
    steps.culprit = find_culprit(steps, trial, pyramid, *false_cull);
  }
  if (steps.culprit) {
    const Texel& texel = steps.culprit->texel;
    steps.culprit->columns =
        pixels_behind(pyramid.params(), &kernels::Level::x, texel.level, texel.x);
    steps.culprit->rows = pixels_behind(pyramid.params(), &kernels::Level::y, texel.level, texel.y);
  }
  return steps;
}

}  // namespace cull
