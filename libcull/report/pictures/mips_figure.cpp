#include <fmt/format.h>

#include <array>

#include "libcull/analysis/explain/texels.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/text.h"

namespace cull::pictures {
namespace {

constexpr uint8_t kUntested = kernels::kMostLevels;

/// Round the hues and then round them again paler, so that neighbours differ under any light.
constexpr std::array<Colour, kUntested + 1> kLevelColours{{{150, 80, 235},
                                                           {60, 90, 255},
                                                           {40, 200, 255},
                                                           {20, 170, 120},
                                                           {130, 240, 60},
                                                           {255, 240, 50},
                                                           {255, 150, 30},
                                                           {245, 50, 45},
                                                           {255, 175, 205},
                                                           {175, 165, 255},
                                                           {175, 255, 235},
                                                           {205, 160, 105},
                                                           {130, 140, 30},
                                                           {140, 40, 70},
                                                           {30, 90, 130},
                                                           {255, 255, 255},
                                                           kGrey}};

}  // namespace

Figure mips_figure(const JudgedView& judged, const SceneShot& shot, const Trial& trial,
                   TrialBench& bench) {
  const std::vector<uint32_t> items = judged.in_frustum.to_list();
  const std::vector<kernels::Trace> traces = bench.run(judged.frame, trial, items);
  std::vector<uint8_t> levels(judged.frame.items.count(), kUntested);
  std::array<uint64_t, kUntested + 1> counts{};
  for (size_t i = 0; i < items.size(); ++i) {
    if (was_tested(traces[i])) levels[items[i]] = traces[i].level;
    ++counts[levels[items[i]]];
  }
  Figure figure{"The mip level that each test starts from",
                {"The counts are of everything in the frustum, hidden or not."},
                {},
                shot.shaded(whole_view(judged.frame.view),
                            [&](uint32_t item) { return kLevelColours[levels[item]]; })};
  for (size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] == 0) continue;
    const std::string name = level == kUntested ? "not tested" : fmt::format("level {}", level);
    figure.legend.push_back(
        {kLevelColours[level], fmt::format("{} ({})", name, grouped(counts[level]))});
  }
  return figure;
}

}  // namespace cull::pictures
