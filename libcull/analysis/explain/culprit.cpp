#include <algorithm>
#include <map>
#include <stdexcept>

#include "libcull/analysis/explain/test_steps.h"
#include "libcull/methods/hzb/kernel_params.h"

namespace cull {
namespace {

using PatchPlace = std::pair<size_t, size_t>;

std::optional<PatchPlace> place_over(const TexelPatch& patch, SamplePlace sample) {
  const auto line_over = [](const std::vector<TexelLine>& lines, int pixel) {
    const auto line =
        std::ranges::lower_bound(lines, pixel, {}, [](const TexelLine& l) { return l.tile.last; });
    return line != lines.end() && line->tile.contains(pixel) ? line - lines.begin() : -1;
  };
  const std::ptrdiff_t column = line_over(patch.columns, sample.x);
  const std::ptrdiff_t row = line_over(patch.rows, sample.y);
  if (column < 0 || row < 0) return std::nullopt;
  return PatchPlace(column, row);
}

/// The places over lost pixels, those with the most first, and then the rest of the footprint.
std::vector<PatchPlace> suspect_places(const TestSteps& steps, const FalseCull& false_cull) {
  std::map<PatchPlace, size_t> lost;
  for (const SamplePlace& sample : false_cull.lost) {
    const std::optional<PatchPlace> place = place_over(steps.patch, sample);
    if (place && steps.is_aligned) ++lost[*place];
  }
  std::vector<PatchPlace> places;
  places.reserve(lost.size());
  for (const auto& entry : lost) places.push_back(entry.first);
  std::ranges::stable_sort(places, std::greater(),
                           [&](PatchPlace place) { return lost.at(place); });
  for (size_t row = 0; row < steps.patch.rows.size(); ++row) {
    for (size_t column = 0; column < steps.patch.columns.size(); ++column) {
      if (steps.patch.use(column, row) != TexelUse::beside) places.emplace_back(column, row);
    }
  }
  return places;
}

std::optional<Culprit> find_keeper(const TestSteps& steps, const std::vector<PatchPlace>& places) {
  // A descent goes below a texel that does not hide, so no one such texel would keep the item.
  if (steps.descends()) return std::nullopt;
  for (const auto& [column, row] : places) {
    const Texel texel = steps.patch_texel(column, row);
    const TexelUse use = steps.patch.use(column, row);
    if (texel.hides) continue;
    const bool is_tapped = use == TexelUse::read || use == TexelUse::unknown;
    return Culprit{is_tapped ? Culprit::Kind::blended : Culprit::Kind::not_read, texel};
  }
  return std::nullopt;
}

/// Compares the pyramid with one whose reduction is mended, which has the same sizes.
class ReductionAudit {
 public:
  ReductionAudit(const TestSteps& steps, const Trial& trial, const CpuPyramid& actual)
      : steps_(&steps), actual_(&actual) {
    sound_.build(*trial.depth, pyramid_params(mended(trial.recipe, FalseCause::reduction),
                                              trial.depth_view, trial.frame));
  }

  /// The finest texel at or below this one that hides the item only through its reduction.
  [[nodiscard]] std::optional<Culprit> trace_down(int level, int x, int y) const {
    const Texel sound = texel_of(sound_, level, x, y);
    Culprit culprit{Culprit::Kind::lost_depth, texel_of(*actual_, level, x, y), sound.depth};
    if (sound.hides || !culprit.texel.hides) return std::nullopt;
    if (level == 0) return culprit;
    const auto [source_x, source_y] = farthest_source(level, x, y);
    if (std::optional<Culprit> finer = trace_down(level - 1, source_x, source_y)) return finer;
    const kernels::Level& rule = actual_->params().levels[level];
    culprit.source = texel_of(*actual_, level - 1, source_x, source_y);
    culprit.source_left_out =
        !sources_of(rule.x, x).contains(source_x) || !sources_of(rule.y, y).contains(source_y);
    return culprit;
  }

 private:
  [[nodiscard]] Texel texel_of(const CpuPyramid& pyramid, int level, int x, int y) const {
    return steps_->texel(level, x, y, pyramid.nearness(level, x, y));
  }

  [[nodiscard]] std::pair<int, int> farthest_source(int level, int x, int y) const {
    const kernels::Level& rule = sound_.params().levels[level];
    const IndexRange columns = sources_of(rule.x, x);
    const IndexRange rows = sources_of(rule.y, y);
    for (int row = rows.first; row <= rows.last; ++row) {
      for (int column = columns.first; column <= columns.last; ++column) {
        if (sound_.nearness(level - 1, column, row) == sound_.nearness(level, x, y)) {
          return {column, row};
        }
      }
    }
    throw std::logic_error("a texel of a sound pyramid is none of its sources");
  }

  const TestSteps* steps_;
  const CpuPyramid* actual_;
  CpuPyramid sound_;
};

}  // namespace

std::optional<Culprit> find_culprit(const TestSteps& steps, const Trial& trial,
                                    const CpuPyramid& pyramid, const FalseCull& false_cull) {
  const bool is_footprint = false_cull.cause == FalseCause::footprint;
  if (is_footprint || false_cull.cause == FalseCause::reduction) {
    const std::vector<PatchPlace> places = suspect_places(steps, false_cull);
    if (is_footprint) {
      if (std::optional<Culprit> keeper = find_keeper(steps, places)) return keeper;
    }
    const ReductionAudit audit(steps, trial, pyramid);
    for (const auto& [column, row] : places) {
      if (!is_footprint && steps.patch.use(column, row) != TexelUse::read) continue;
      const Texel texel = steps.patch_texel(column, row);
      if (std::optional<Culprit> lost = audit.trace_down(texel.level, texel.x, texel.y))
        return lost;
    }
  }
  const std::optional<PatchPlace> place = place_over(steps.patch, false_cull.witness());
  if (!place || !steps.is_aligned) return std::nullopt;
  return Culprit{Culprit::Kind::over_witness, steps.patch_texel(place->first, place->second)};
}

}  // namespace cull
