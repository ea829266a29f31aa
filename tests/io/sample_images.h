#pragma once

#include <string>

namespace cull::testing {

/// A TGA of one row, with 1 (grey) or 4 (BGRA) bytes a pixel.
inline std::string tga_row(const std::string& pixels, int pixel_size) {
  const size_t width = pixels.size() / pixel_size;
  std::string header(18, '\0');
  header[2] = pixel_size == 1 ? 3 : 2;
  header[12] = static_cast<char>(width);
  header[13] = static_cast<char>(width >> 8);
  header[14] = 1;
  header[16] = static_cast<char>(8 * pixel_size);
  return header + pixels;
}

/// Two texels, of alpha 1 and 255.
inline std::string hole_then_solid() {
  return tga_row("rgb\x01rgb\xff", 4);
}

}  // namespace cull::testing
