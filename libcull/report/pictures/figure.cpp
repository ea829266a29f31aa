#include "libcull/report/pictures/figure.h"

#include <algorithm>
#include <numeric>

#include "libcull/report/pictures/lettering.h"
#include "libcull/report/pictures/palette.h"

namespace cull::pictures {
namespace {

constexpr int kGap = 12;
constexpr Pen kTitlePen{kInk, 3};
constexpr Pen kNotePen{kFaintInk};
constexpr Pen kLabelPen{kInk};

Image paragraph(const Pen& pen, std::string_view text, int width) {
  const std::vector<std::string> lines = pen.wrap(text, width);
  Image image(width, static_cast<int>(lines.size()) * pen.line_height(), kPaper);
  int top = pen.size;
  for (const std::string& line : lines) {
    pen.write(image, 0, top, line);
    top += pen.line_height();
  }
  return image;
}

std::vector<Image> legend_rows(const std::vector<Key>& legend, int width) {
  constexpr int kSwatch = 18;
  std::vector<Image> rows;
  int left = width;
  for (const Key& key : legend) {
    const int end_of_text = kSwatch + kGap / 2 + kLabelPen.width_of(key.meaning);
    if (left + end_of_text > width) {
      rows.emplace_back(width, kLabelPen.line_height() + 6, kPaper);
      left = 0;
    }
    const Area swatch{left, 8, left + kSwatch, 8 + kSwatch};
    rows.back().fill(swatch, kFaintInk);
    rows.back().fill(swatch.grown(-1), key.colour);
    kLabelPen.write(rows.back(), swatch.right + kGap / 2, 10, key.meaning);
    left += end_of_text + 2 * kGap;
  }
  return rows;
}

}  // namespace

Image Figure::render() const {
  constexpr int kLeastWidth = 960;
  constexpr int kMargin = 16;
  const int width = std::max(body.width(), kLeastWidth);
  std::vector<Image> heading{paragraph(kTitlePen, title, width)};
  for (const std::string& note : notes) heading.push_back(paragraph(kNotePen, note, width));
  for (Image& row : legend_rows(legend, width)) heading.push_back(std::move(row));

  int height = kGap + body.height();
  for (const Image& part : heading) height += part.height();
  Image page(width + 2 * kMargin, height + 2 * kMargin, kPaper);
  int top = kMargin;
  for (const Image& part : heading) {
    page.paste(part, kMargin, top);
    top += part.height();
  }
  page.paste(body, kMargin, top + kGap);
  return page;
}

Image captioned(const Image& image, const std::string& caption) {
  constexpr int kLeastWidth = 300;
  const Image text = paragraph(kLabelPen, caption, std::max(image.width(), kLeastWidth));
  Image panel(text.width(), text.height() + image.height(), kPaper);
  panel.paste(text, 0, 0);
  panel.paste(image, 0, text.height());
  return panel;
}

Image grid_of(const std::vector<Image>& images, size_t columns) {
  columns = std::min(columns, images.size());
  // Sizes at first, then where each column and row starts.
  std::vector<int> lefts(columns + 1);
  std::vector<int> tops((images.size() - 1) / columns + 2);
  for (size_t i = 0; i < images.size(); ++i) {
    lefts[i % columns + 1] = std::max(lefts[i % columns + 1], images[i].width() + kGap);
    tops[i / columns + 1] = std::max(tops[i / columns + 1], images[i].height() + kGap);
  }
  std::partial_sum(lefts.begin(), lefts.end(), lefts.begin());
  std::partial_sum(tops.begin(), tops.end(), tops.begin());
  Image grid(lefts.back() - kGap, tops.back() - kGap, kPaper);
  for (size_t i = 0; i < images.size(); ++i) {
    grid.paste(images[i], lefts[i % columns], tops[i / columns]);
  }
  return grid;
}

}  // namespace cull::pictures
