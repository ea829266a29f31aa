#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <numeric>

#include "libcull/methods/hzb/schedule.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/text.h"

namespace cull::pictures {
namespace {

constexpr uint32_t kHottest = 32;

Colour overdraw_colour(uint32_t fragments) {
  if (fragments == 0) return kBlack;
  return heat(std::log2(static_cast<float>(fragments)) / std::log2(float{kHottest}));
}

std::vector<uint32_t> count_fragments(const std::vector<raster::Draw>& draws, Size size) {
  std::vector<uint32_t> counts(size_t{1} * size.width * size.height);
  parallel_for(std::ssize(draws), 4, [&](int64_t i) {
    raster::for_each_fragment(draws[i], {size.width, size.height}, [&](const raster::Fragment& f) {
      std::atomic_ref(counts[f.y * size.width + f.x]).fetch_add(1, std::memory_order_relaxed);
    });
  });
  return counts;
}

}  // namespace

Figure overdraw_figure(const JudgedView& judged) {
  const Outcome& outcome = judged.outcome;
  const bool draws_depth = judged.recipe.method == Method::hzb;
  const std::vector<raster::Draw> draws =
      draws_depth ? judged.frame.depth_draws(outcome.first_draws | outcome.second_draws,
                                             style_of(judged.recipe))
                  : judged.frame.depth_draws(outcome.verdicts.drawn);
  // Where the picture is smaller than the view, it is drawn at the picture's size.
  const Viewfinder whole = whole_view(judged.frame.view);
  const Size size = whole.scale() < 1 ? whole.size() : judged.frame.view.size;
  const std::vector<uint32_t> counts = count_fragments(draws, size);

  std::array<Colour, kHottest + 1> colours;
  for (uint32_t count = 0; count <= kHottest; ++count) colours[count] = overdraw_colour(count);
  Image image(whole.size().width, whole.size().height, kBlack);
  const int zoom = image.width() / size.width;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      image.at(x, y) = colours[std::min(counts[y / zoom * size.width + x / zoom], kHottest)];
    }
  }
  const double mean =
      std::accumulate(counts.begin(), counts.end(), 0.0) / static_cast<double>(counts.size());
  Figure figure{
      draws_depth ? "Overdraw of the first and second depth draws" : "Overdraw of what is drawn",
      {fmt::format("Fragments before the depth test: {:.2f} a pixel, from {}.", mean,
                   counted(draws.size(), "draw"))},
      {},
      std::move(image)};
  for (const uint32_t count : {0U, 1U, 2U, 4U, 8U, 16U, kHottest}) {
    figure.legend.push_back(
        {colours[count], fmt::format("{}{}", count, count == kHottest ? " or more" : "")});
  }
  return figure;
}

}  // namespace cull::pictures
