#include "libcull/report/pictures/lettering.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

#include <array>

namespace cull::pictures {
namespace {

/// The font indexes its tables with whatever it is given.
std::string in_font(std::string_view utf8) {
  std::string ascii;
  for (const char byte : utf8) {
    if ((byte & 0xC0) != 0x80) ascii += byte >= ' ' && byte <= '~' ? byte : '?';
  }
  return ascii;
}

}  // namespace

int Pen::width_of(std::string_view text) const {
  return size * stb_easy_font_width(in_font(text).data());
}

std::vector<std::string> Pen::wrap(std::string_view text, int width) const {
  std::vector<std::string> lines(1);
  for (const char letter : in_font(text)) {
    std::string& line = lines.back();
    line += letter;
    if (width_of(line) <= width) continue;
    const size_t space = line.rfind(' ');
    const size_t cut = space == std::string::npos ? line.size() - 1 : space + 1;
    std::string rest = line.substr(cut);
    line.resize(cut);
    lines.push_back(std::move(rest));
  }
  return lines;
}

void Pen::write(Image& image, int left, int top, std::string_view text) const {
  struct Corner {
    float x, y, z, colour;
  };
  constexpr size_t kMostStrokesALetter = 24;
  std::string ascii = in_font(text);
  std::vector<std::array<Corner, 4>> strokes(kMostStrokesALetter * ascii.size());
  strokes.resize(stb_easy_font_print(0, 0, ascii.data(), nullptr, strokes.data(),
                                     static_cast<int>(strokes.size() * sizeof strokes[0])));
  const auto scaled = [&](float units) { return size * static_cast<int>(units); };
  for (const auto& stroke : strokes) {
    image.fill({left + scaled(stroke[0].x), top + scaled(stroke[0].y), left + scaled(stroke[2].x),
                top + scaled(stroke[2].y)},
               colour);
  }
}

}  // namespace cull::pictures
