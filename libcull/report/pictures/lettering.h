#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "libcull/report/pictures/image.h"

namespace cull::pictures {

/// Text is ASCII; any other character shows as `?`. `size` multiplies a 7-pixel capital.
struct Pen {
  Colour colour;
  int size = 2;

  [[nodiscard]] int line_height() const { return 12 * size; }
  [[nodiscard]] int width_of(std::string_view text) const;
  /// Broken at spaces where it can be.
  [[nodiscard]] std::vector<std::string> wrap(std::string_view text, int width) const;
  void write(Image& image, int left, int top, std::string_view text) const;
};

}  // namespace cull::pictures
