#include "libcull/report/pictures/scene_shot.h"

#include <algorithm>
#include <cmath>

#include "libcull/report/pictures/palette.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull::pictures {
namespace {

/// Green is never the weakest channel, so no tint comes near the colour of lost pixels.
Colour pale_tint(uint32_t object) {
  const uint32_t hash = (object + 1) * 0x9E3779B1U;
  const auto channel = [&](int shift) { return static_cast<uint8_t>(180 + (hash >> shift & 63)); };
  const uint8_t red = channel(26);
  const uint8_t blue = channel(18);
  return {red, static_cast<uint8_t>((red + blue) / 2 + (hash >> 12 & 7)), blue};
}

/// Lights a surface from the depth's slope, since reverse depth is linear on screen over a plane.
class Lamp {
 public:
  explicit Lamp(const View& view)
      : orthographic_(view.orthographic),
        scale_(static_cast<float>(depth_mapping(view).scale)),
        offset_(static_cast<float>(depth_mapping(view).offset)),
        first_(window_point(view, {0.5, 0.5}).cast<float>()),
        step_((window_point(view, {1.5, 1.5}) - window_point(view, {0.5, 0.5})).cast<float>()) {}

  [[nodiscard]] float light(int x, int y, float depth, float slope_x, float slope_y) const {
    const float along_x = slope_x / step_.x();
    const float along_y = slope_y / step_.y();
    const float window_x = first_.x() + step_.x() * static_cast<float>(x);
    const float window_y = first_.y() + step_.y() * static_cast<float>(y);
    // The normal that points away from the camera, in right, up and ahead.
    const float ahead =
        orthographic_ ? -scale_ : depth - offset_ - window_x * along_x - window_y * along_y;
    const float length = std::sqrt(along_x * along_x + along_y * along_y + ahead * ahead);
    if (!(length > 0)) return 0.5F;
    const float facing = (0.42F * along_x - 0.72F * along_y + 0.55F * ahead) / length;
    return std::clamp(0.58F + 0.42F * facing, 0.0F, 1.0F);
  }

 private:
  bool orthographic_;
  float scale_;
  float offset_;
  Eigen::Vector2f first_;
  Eigen::Vector2f step_;
};

}  // namespace

SceneShot::SceneShot(const FrameView& frame, const ItemSet& items, int sample)
    : frame_(&frame), items_(items), sample_(sample), target_(viewport_of(frame.view)) {
  rasterizer_.draw(frame.depth_draws(items), raster::Load::clear, target_);
}

void SceneShot::add(const ItemSet& items) {
  rasterizer_.draw(frame_->depth_draws(items - items_), raster::Load::keep, target_);
  items_ |= items;
}

Image SceneShot::shaded(const Viewfinder& finder) const {
  return shaded(finder, [&](uint32_t item) { return pale_tint(frame_->items.object_of(item)); });
}

Image SceneShot::shaded(const Viewfinder& finder, const Paint& paint) const {
  Image image(finder.size().width, finder.size().height, kPaper);
  shade_opaque(finder, paint, image);
  veil_blended(finder, paint, image);
  return image;
}

/// The gentler of the slopes to either side, as the other may be a step to another surface.
float SceneShot::slope(int x, int y, int step_x, int step_y) const {
  constexpr float kUnknown = 2;
  const Size& size = frame_->view.size;
  const float here = target_.depth(x, y, sample_);
  const float before =
      x >= step_x && y >= step_y ? here - target_.depth(x - step_x, y - step_y, sample_) : kUnknown;
  const float after = x + step_x < size.width && y + step_y < size.height
                          ? target_.depth(x + step_x, y + step_y, sample_) - here
                          : kUnknown;
  const float gentler = std::abs(before) < std::abs(after) ? before : after;
  return gentler == kUnknown ? 0 : gentler;
}

void SceneShot::shade_opaque(const Viewfinder& finder, const Paint& paint, Image& image) const {
  const Size& size = frame_->view.size;
  const Lamp lamp(frame_->view);
  std::vector<int> columns(image.width());
  for (int column = 0; column < image.width(); ++column) columns[column] = finder.pixel_x(column);
  parallel_for(image.height(), 16, [&](int64_t row) {
    const int y = finder.pixel_y(row);
    if (y < 0 || y >= size.height) return;
    uint32_t painted = raster::kNoId;
    Colour colour = kSky;
    for (int column = 0; column < image.width(); ++column) {
      const int x = columns[column];
      if (x < 0 || x >= size.width) continue;
      const uint32_t item = target_.id(x, y, sample_);
      if (item == raster::kNoId) {
        image.at(column, row) = kSky;
        continue;
      }
      if (item != painted) colour = paint(painted = item);
      image.at(column, row) =
          mix(kBlack, colour,
              lamp.light(x, y, target_.depth(x, y, sample_), slope(x, y, 1, 0), slope(x, y, 0, 1)));
    }
  });
}

void SceneShot::veil_blended(const Viewfinder& finder, const Paint& paint, Image& image) const {
  items_.for_each([&](uint32_t item) {
    if (!is_blended(frame_->scene(), frame_->items.object_of(item))) return;
    const Colour colour = paint(item);
    const auto veil = [&](const raster::Fragment& f) {
      if (f.sample != sample_ || f.depth <= target_.depth(f.x, f.y, sample_)) return;
      image.fill(finder.place_of(pixel_area(f.x, f.y)), colour, 0.3F);
    };
    raster::for_each_fragment(frame_->draw_of(item), target_.viewport(), veil);
  });
}

Image dimmed(Image image) {
  image.fill(image.area(), kPaper, 0.45F);
  return image;
}

}  // namespace cull::pictures
