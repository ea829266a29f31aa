#include "libcull/report/pictures/viewfinder.h"

#include <algorithm>
#include <cmath>

#include "libcull/report/pictures/palette.h"

namespace cull::pictures {
namespace {

double scale_to_fit(int width, int height, Size room, double whole_above) {
  const double scale = std::min(1.0 * room.width / width, 1.0 * room.height / height);
  return scale > whole_above ? std::floor(scale) : scale;
}

}  // namespace

Viewfinder Viewfinder::of_whole(Size view, Size most) {
  const double scale = scale_to_fit(view.width, view.height, most, 1);
  const auto scaled = [&](int pixels) {
    return std::max(static_cast<int>(std::lround(pixels * scale)), 1);
  };
  const Size size{scaled(view.width), scaled(view.height)};
  // Centred, so that a view thinner than one pixel of the image still shows.
  return {(view.width - size.width / scale) / 2, (view.height - size.height / scale) / 2, scale,
          size};
}

Viewfinder Viewfinder::around(const Area& pixels, Size image) {
  // Rounding a small magnification down would leave much of the image unused.
  const double scale = scale_to_fit(pixels.width(), pixels.height(), image, 6);
  return {(pixels.left + pixels.right - image.width / scale) / 2,
          (pixels.top + pixels.bottom - image.height / scale) / 2, scale, image};
}

int Viewfinder::pixel_x(int x) const {
  return static_cast<int>(std::floor(left_ + (x + 0.5) / scale_));
}

int Viewfinder::pixel_y(int y) const {
  return static_cast<int>(std::floor(top_ + (y + 0.5) / scale_));
}

Area Viewfinder::pixels() const {
  return {pixel_x(0), pixel_y(0), pixel_x(size_.width - 1) + 1, pixel_y(size_.height - 1) + 1};
}

Area Viewfinder::place_of(const Area& pixels) const {
  const auto edge = [&](double from_start) {
    return static_cast<int>(std::ceil(from_start * scale_ - 0.5));
  };
  return {edge(pixels.left - left_), edge(pixels.top - top_), edge(pixels.right - left_),
          edge(pixels.bottom - top_)};
}

Area Viewfinder::mark_for(const Area& pixels) const {
  Area mark = place_of(pixels);
  // An empty place lies between two pixels of the image, and at its edge only one of them exists.
  if (mark.width() == 0) mark.left == size_.width ? --mark.left : ++mark.right;
  if (mark.height() == 0) mark.top == size_.height ? --mark.top : ++mark.bottom;
  return mark;
}

Area area_around(std::span<const SamplePlace> samples) {
  Area area = pixel_area(samples.front().x, samples.front().y);
  for (const SamplePlace& sample : samples) area = area.joined(pixel_area(sample.x, sample.y));
  return area;
}

void mark_lost(Image& image, const Viewfinder& finder, std::span<const SamplePlace> lost) {
  for (const SamplePlace& sample : lost) {
    image.fill(finder.mark_for(pixel_area(sample.x, sample.y)), kLost);
  }
}

void circle_pixel(Image& image, const Viewfinder& finder, SamplePlace place, Colour colour) {
  const Area mark = finder.mark_for(pixel_area(place.x, place.y));
  const int x = (mark.left + mark.right) / 2;
  const int y = (mark.top + mark.bottom) / 2;
  const int radius = 20 + 3 * mark.width() / 4;
  image.ring(x, y, radius, 6, kBlack);
  image.ring(x, y, radius, 3, colour);
}

}  // namespace cull::pictures
