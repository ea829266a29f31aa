#include "libcull/methods/software/software_account.h"

#include <fmt/format.h>

#include <cmath>

#include "libcull/methods/software/item_tree.h"
#include "libcull/methods/software/software_culler.h"
#include "libcull/scene/view_geometry.h"

namespace cull::software {
namespace {

/// Whether every sample of the rectangle, grown to whole tiles of this size, is nearer.
bool is_behind(const raster::Target& depth, Sight sight, int tile_width, int tile_height) {
  if (area_of(sight) == 0) return true;
  const raster::Viewport& viewport = depth.viewport();
  const int left = sight.left / tile_width * tile_width;
  const int end_column = std::min(round_up(sight.right + 1, tile_width), viewport.width);
  const int end_row = std::min(round_up(sight.bottom + 1, tile_height), viewport.height);
  for (int sample = 0; sample < viewport.samples; ++sample) {
    for (int y = sight.top / tile_height * tile_height; y < end_row; ++y) {
      const Eigen::Map<const Eigen::ArrayXf> row(depth.depths() + depth.index(left, y, sample),
                                                 end_column - left);
      if (row.minCoeff() <= sight.depth) return false;
    }
  }
  return true;
}

/// A rectangle of pixels, in the world at its depth.
Story::Stroke outline_of(Sight sight, const View& view, Story::Stroke::Kind kind,
                         std::string legend) {
  const double distance = std::max(distance_of(view, sight.depth), view.near);
  Story::Stroke stroke{.is_closed = true, .kind = kind, .legend = std::move(legend)};
  for (const Eigen::Vector2d& pixel :
       {Eigen::Vector2d(sight.left, sight.top), Eigen::Vector2d(sight.right + 1, sight.top),
        Eigen::Vector2d(sight.right + 1, sight.bottom + 1),
        Eigen::Vector2d(sight.left, sight.bottom + 1)}) {
    const Eigen::Vector2d lateral = window_point(view, pixel) * (view.orthographic ? 1 : distance);
    stroke.points.emplace_back(view.eye +
                               view.axes * Eigen::Vector3d(lateral.x(), lateral.y(), -distance));
  }
  return stroke;
}

/// One pixel of a sight that the buffer does not hide, found by halving.
Sight open_pixel(const TileBuffer& buffer, Sight sight) {
  while (area_of(sight) > 1) {
    Sight first = sight;
    if (sight.right - sight.left > sight.bottom - sight.top) {
      first.right = static_cast<int16_t>((sight.left + sight.right) / 2);
      sight.left = static_cast<int16_t>(first.right + 1);
    } else {
      first.bottom = static_cast<int16_t>((sight.top + sight.bottom) / 2);
      sight.top = static_cast<int16_t>(first.bottom + 1);
    }
    if (!buffer.hides(first)) sight = first;
  }
  return sight;
}

}  // namespace

/// Every stage is conservative as it stands, so none can be made more exact.
std::vector<FalseCause> SoftwareAccount::of_false_culls(std::span<const uint32_t> items,
                                                        Hindsight& /*hindsight*/) {
  std::vector<FalseCause> causes(items.size(), FalseCause::unjustified);
  return causes;
}

std::vector<MissedCause> SoftwareAccount::of_missed_culls(std::span<const uint32_t> items,
                                                          Hindsight& hindsight) {
  const ItemSet hidden_boxes = hindsight.hidden_boxes(items);
  const raster::Target& depth = hindsight.true_depth();
  const auto cause_of = [&](uint32_t item) {
    const Sight sight = ItemTree::sight_of(hindsight.frame(), *lens_, item);
    if (sight.depth == kBeforeAll || (exempt_->contains(item) && buffer_->hides(sight))) {
      return MissedCause::bypass;
    }
    if (is_behind(depth, sight, kTileWidth, kTileHeight)) return MissedCause::occluders;
    if (is_behind(depth, sight, 1, 1)) return MissedCause::mip;
    return hidden_boxes.contains(item) ? MissedCause::rect : MissedCause::bounds;
  };
  std::vector<MissedCause> causes(items.size());
  parallel_for(std::ssize(items), 16, [&](int64_t i) { causes[i] = cause_of(items[i]); });
  return causes;
}

Story SoftwareAccount::story_of(uint32_t item, const FrameView& frame) {
  if (exempt_->contains(item)) return {"bypass", "not tested, by its role or a bypass setting"};
  const Sight sight = ItemTree::sight_of(frame, *lens_, item);
  if (area_of(sight) == 0) return {"box-test", "its rectangle holds no sample"};
  const bool hides_box = buffer_->hides(sight);
  const bool is_drawn = drawn_->contains(item);
  Story story{"box-test", is_drawn ? "the buffer does not hide all of its rectangle"
                                   : "every sample of its rectangle is nearer in the buffer"};
  if (!is_drawn && !hides_box) {
    story = {"piece-test", "each piece of its mesh is hidden, out of view or facing away"};
  }
  if (sight.depth == kBeforeAll) {
    story.steps.push_back({"rectangle", "the whole screen, since its box reaches the near plane"});
    return story;
  }
  story.steps.push_back({"rectangle", fmt::format("x {}..{}, y {}..{}", sight.left, sight.right,
                                                  sight.top, sight.bottom)});
  story.steps.push_back({"its depth", fmt::format("{:.6g}", distance_of(frame.view, sight.depth))});
  story.strokes.push_back(
      outline_of(sight, frame.view, Story::Stroke::Kind::plain, "its rectangle"));
  if (!hides_box) {
    const Sight open = open_pixel(*buffer_, sight);
    story.steps.push_back({"open", fmt::format("the buffer holds nothing nearer at pixel {},{}",
                                               open.left, open.top)});
    story.strokes.push_back(
        outline_of(open, frame.view, Story::Stroke::Kind::passed, "a pixel that is not hidden"));
  }
  return story;
}

}  // namespace cull::software

namespace cull {

MethodAdvice software_advice() {
  static constexpr Advice<MissedCause> kMissed[] = {
      {MissedCause::bypass, "not tested, or crossing the near plane",
       [](Recipe& recipe) { recipe.bypass = {}; }},
      {MissedCause::occluders, "what hides it was not drawn, or was merged with something farther",
       [](Recipe& recipe) { recipe.software = {.min_area = 0, .retry = 1, .budget = 0}; }},
      {MissedCause::mip, "the tiles under its rectangle reach past what hides it"}};
  return {{}, kMissed};
}

}  // namespace cull
