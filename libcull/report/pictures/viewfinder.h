#pragma once

#include <span>

#include "libcull/analysis/judge.h"
#include "libcull/report/pictures/image.h"

namespace cull::pictures {

/// Maps a view's pixels to an image, unfiltered.
class Viewfinder {
 public:
  /// All of a view, in an image of at most `most`. It is magnified only by a whole number.
  static Viewfinder of_whole(Size view, Size most);
  /// At least `pixels`, in the middle of an image of just this size.
  static Viewfinder around(const Area& pixels, Size image);

  [[nodiscard]] Size size() const { return size_; }
  [[nodiscard]] double scale() const { return scale_; }
  /// The view's pixel that a column or row of the image shows. It may lie outside the view.
  [[nodiscard]] int pixel_x(int x) const;
  [[nodiscard]] int pixel_y(int y) const;
  [[nodiscard]] Area pixels() const;

  /// Where the image shows these pixels; empty if it skips them.
  [[nodiscard]] Area place_of(const Area& pixels) const;
  /// The same, but never empty.
  [[nodiscard]] Area mark_for(const Area& pixels) const;

 private:
  Viewfinder(double left, double top, double scale, Size size)
      : left_(left), top_(top), scale_(scale), size_(size) {}

  double left_;
  double top_;
  double scale_;
  Size size_;
};

inline Area pixel_area(int x, int y) {
  return {x, y, x + 1, y + 1};
}

/// There must be a sample.
Area area_around(std::span<const SamplePlace> samples);

/// Colours every pixel that has a lost sample, even where the image is reduced.
void mark_lost(Image& image, const Viewfinder& finder, std::span<const SamplePlace> lost);
/// A ring that draws the eye to one pixel.
void circle_pixel(Image& image, const Viewfinder& finder, SamplePlace place, Colour colour);

}  // namespace cull::pictures
