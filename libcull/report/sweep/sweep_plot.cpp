#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/lettering.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/sweep/sweep_report.h"
#include "libcull/report/text.h"

namespace cull {
namespace sweep_plotting {
namespace {

using namespace pictures;

struct Look {
  SweepFate fate;
  Colour colour;
  std::string_view meaning;
};

/// In the order of drawing.
constexpr Look kLooks[] = {{SweepFate::pops, kRed, "over the pop budget"},
                           {SweepFate::memory, kBlue, "over the memory budget"},
                           {SweepFate::beaten, kGrey, "no better than the front"},
                           {SweepFate::unsafe, kOrange, "fails prove"},
                           {SweepFate::front, kGreen, "the front"}};

/// Round ticks that take in some values: powers of ten if those lie far apart.
class Ruler {
 public:
  explicit Ruler(const std::vector<double>& values) {
    const auto [least, most] = std::ranges::minmax(values);
    is_logarithmic_ = least > 0 && most > 50 * least;
    const double span = most > least ? along(most) - along(least) : std::max(most / 2, 1.0);
    const double power = std::pow(10, std::floor(std::log10(span / 4)));
    for (const double factor : {1, 2, 5, 10}) {
      step_ = is_logarithmic_ ? std::ceil(span / 5) : factor * power;
      if (span / step_ <= 4) break;
    }
    first_ = static_cast<int64_t>(std::floor(along(least) / step_));
    last_ = std::max(static_cast<int64_t>(std::ceil(along(most) / step_)), first_ + 1);
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int64_t tick = first_; tick <= last_; ++tick) {
      ticks.push_back(is_logarithmic_ ? std::pow(10, tick * step_) : tick * step_);
    }
    return ticks;
  }

  /// Between two pixels.
  [[nodiscard]] int place(double value, int from, int to) const {
    const double share = (along(value) / step_ - first_) / (last_ - first_);
    return from + static_cast<int>(std::lround(share * (to - from)));
  }

 private:
  [[nodiscard]] double along(double value) const {
    return is_logarithmic_ ? std::log10(value) : value;
  }

  bool is_logarithmic_;
  double step_ = 1;
  int64_t first_;
  int64_t last_;
};

std::string tick_text(double value) {
  if (value >= 1e6) return fmt::format("{:.5g}M", value / 1e6);
  return value >= 1e3 ? fmt::format("{:.5g}k", value / 1e3) : fmt::format("{:.5g}", value);
}

constexpr Area kPlot{90, 24, 610, 424};

void draw_rulers(const Ruler& across, const Ruler& up, Image& image) {
  constexpr Pen kPen{kFaintInk};
  for (const double tick : across.ticks()) {
    const int x = across.place(tick, kPlot.left, kPlot.right);
    image.fill({x, kPlot.top, x + 1, kPlot.bottom}, kFaintInk, 0.25F);
    const std::string text = tick_text(tick);
    kPen.write(image, x - kPen.width_of(text) / 2, kPlot.bottom + 16, text);
  }
  for (const double tick : up.ticks()) {
    const int y = up.place(tick, kPlot.bottom, kPlot.top);
    image.fill({kPlot.left, y, kPlot.right, y + 1}, kFaintInk, 0.25F);
    const std::string text = tick_text(tick) + '%';
    kPen.write(image, kPlot.left - 14 - kPen.width_of(text), y - 7, text);
  }
}

Image cost_panel(const SweepResult& result, SweepCost cost) {
  std::vector<double> costs;
  std::vector<double> efficiencies;
  for (const SweepEntry& entry : result.entries) {
    costs.push_back(result.cost(entry, cost));
    efficiencies.push_back(100 * entry.score.items.efficiency());
  }
  const Ruler across(costs);
  const Ruler up(efficiencies);
  Image image(kPlot.right + 50, kPlot.bottom + 44, kPaper);
  draw_rulers(across, up, image);
  const auto point_of = [&](size_t index) {
    const int x = across.place(costs[index], kPlot.left, kPlot.right);
    const int y = up.place(efficiencies[index], kPlot.bottom, kPlot.top);
    return Area{x, y, x + 1, y + 1};
  };
  for (const Look& look : kLooks) {
    for (size_t index = 0; index < result.entries.size(); ++index) {
      if (result.entries[index].fate != look.fate) continue;
      image.fill(point_of(index).grown(look.fate == SweepFate::front ? 4 : 3), look.colour);
    }
  }
  std::vector<Area> numbered;
  for (size_t rank = 0; rank < result.front.size(); ++rank) {
    const Area point = point_of(result.front[rank]);
    const auto crowds = [&](const Area& other) {
      return std::abs(other.left - point.left) < 30 && std::abs(other.top - point.top) < 18;
    };
    if (std::ranges::any_of(numbered, crowds)) continue;
    numbered.push_back(point);
    Pen{kInk}.write(image, point.left + 13, point.top + 6, std::to_string(rank + 1));
    if (rank == 0) image.ring(point.left, point.top, 11, 2, kInk);
  }
  constexpr std::string_view kCaptions[] = {"Texels read", "Bytes held", "Occluder triangles",
                                            "Queries or rays"};
  return captioned(image, fmt::format("{} for one view", kCaptions[cost]));
}

Figure sweep_figure(const SweepResult& result) {
  std::vector<SweepCost> costs = costs_in(result);
  if (costs.empty()) costs = {kTexelCost};
  std::vector<Image> panels;
  panels.reserve(costs.size());
  for (const SweepCost cost : costs) panels.push_back(cost_panel(result, cost));
  Figure figure{
      "Efficiency against cost",
      {fmt::format("{} over {}. Up and left is better. Numbers are rows of the front, and "
                   "the best is ringed.",
                   counted(result.entries.size(), "recipe"), counted(result.views, "view"))},
      {},
      grid_of(panels, panels.size() == 4 ? 2 : 3)};
  for (const Look& look : kLooks) {
    if (!std::ranges::contains(result.entries, look.fate, &SweepEntry::fate)) continue;
    figure.legend.insert(figure.legend.begin(), {look.colour, std::string(look.meaning)});
  }
  return figure;
}

}  // namespace
}  // namespace sweep_plotting

pictures::Image sweep_plot(const SweepResult& result) {
  return sweep_plotting::sweep_figure(result).render();
}

}  // namespace cull
