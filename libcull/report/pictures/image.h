#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <vector>

namespace cull::pictures {

struct Colour {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;

  bool operator==(const Colour&) const = default;
};

/// `share` of the way from one to the other.
inline Colour mix(Colour from, Colour to, float share) {
  const int weight = static_cast<int>(share * 256);
  const auto channel = [&](int a, int b) {
    return static_cast<uint8_t>((a * (256 - weight) + b * weight) >> 8);
  };
  return {channel(from.red, to.red), channel(from.green, to.green), channel(from.blue, to.blue)};
}

/// Right and bottom are not included.
struct Area {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  [[nodiscard]] int width() const { return right - left; }
  [[nodiscard]] int height() const { return bottom - top; }
  [[nodiscard]] Area grown(int by) const { return {left - by, top - by, right + by, bottom + by}; }
  [[nodiscard]] Area joined(const Area& other) const;
};

/// RGB, top row first. All drawing is clipped to it.
class Image {
 public:
  Image() = default;
  Image(int width, int height, Colour colour)
      : width_(width), height_(height), pixels_(size_t{1} * width * height, colour) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Area area() const { return {0, 0, width_, height_}; }
  [[nodiscard]] Colour& at(int x, int y) { return pixels_[size_t{1} * y * width_ + x]; }
  [[nodiscard]] const Colour& at(int x, int y) const { return pixels_[size_t{1} * y * width_ + x]; }

  void fill(const Area& area, Colour colour, float opacity = 1);
  /// Just inside the area.
  void outline(const Area& area, Colour colour, int thickness);
  void line(Eigen::Vector2d from, Eigen::Vector2d to, Colour colour, float opacity = 1);
  void ring(int x, int y, int radius, int thickness, Colour colour);
  /// The other image must fit.
  void paste(const Image& other, int left, int top);

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Colour> pixels_;
};

/// Cuts a segment to where a linear function, given at its ends, is not negative. Returns whether
/// any of it is left.
template <class Point>
bool clip_segment(Point& from, Point& to, double at_from, double at_to) {
  if (at_from >= 0 && at_to >= 0) return true;
  if (!(at_from >= 0 || at_to >= 0)) return false;
  const Point crossing = from + (to - from) * (at_from / (at_from - at_to));
  (at_from < 0 ? from : to) = crossing;
  return true;
}

}  // namespace cull::pictures
