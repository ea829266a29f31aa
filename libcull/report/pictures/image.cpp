#include "libcull/report/pictures/image.h"

#include <algorithm>
#include <cmath>

namespace cull::pictures {

Area Area::joined(const Area& other) const {
  return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
          std::max(bottom, other.bottom)};
}

void Image::fill(const Area& area, Colour colour, float opacity) {
  const int left = std::max(area.left, 0);
  const int right = std::min(area.right, width_);
  for (int y = std::max(area.top, 0); y < std::min(area.bottom, height_); ++y) {
    for (int x = left; x < right; ++x) at(x, y) = mix(at(x, y), colour, opacity);
  }
}

void Image::outline(const Area& area, Colour colour, int thickness) {
  fill({area.left, area.top, area.right, area.top + thickness}, colour);
  fill({area.left, area.bottom - thickness, area.right, area.bottom}, colour);
  fill({area.left, area.top, area.left + thickness, area.bottom}, colour);
  fill({area.right - thickness, area.top, area.right, area.bottom}, colour);
}

void Image::line(Eigen::Vector2d from, Eigen::Vector2d to, Colour colour, float opacity) {
  if (!from.allFinite() || !to.allFinite() || !clip_segment(from, to, from.x(), to.x()) ||
      !clip_segment(from, to, from.y(), to.y()) ||
      !clip_segment(from, to, width_ - from.x(), width_ - to.x()) ||
      !clip_segment(from, to, height_ - from.y(), height_ - to.y())) {
    return;
  }
  const int steps = static_cast<int>((to - from).cwiseAbs().maxCoeff()) + 1;
  const Eigen::Vector2d step = (to - from) / steps;
  for (int i = 0; i <= steps; ++i, from += step) {
    Colour& pixel = at(std::clamp(static_cast<int>(from.x()), 0, width_ - 1),
                       std::clamp(static_cast<int>(from.y()), 0, height_ - 1));
    pixel = mix(pixel, colour, opacity);
  }
}

void Image::ring(int x, int y, int radius, int thickness, Colour colour) {
  const int reach = radius + thickness;
  for (int down = -reach; down <= reach; ++down) {
    for (int across = -reach; across <= reach; ++across) {
      const double inside = (thickness + 1) / 2.0 - std::abs(std::hypot(across, down) - radius);
      fill({x + across, y + down, x + across + 1, y + down + 1}, colour,
           static_cast<float>(std::clamp(inside, 0.0, 1.0)));
    }
  }
}

void Image::paste(const Image& other, int left, int top) {
  for (int y = 0; y < other.height_; ++y) {
    std::copy_n(&other.at(0, y), other.width_, &at(left, top + y));
  }
}

}  // namespace cull::pictures
