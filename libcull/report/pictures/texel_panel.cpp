#include "libcull/report/pictures/texel_panel.h"

#include <fmt/format.h>

#include <array>

#include "libcull/report/explain_words.h"
#include "libcull/report/pictures/distance_scale.h"
#include "libcull/report/pictures/lettering.h"
#include "libcull/report/pictures/palette.h"

namespace cull::pictures {
namespace {

/// By TexelUse, without `beside`.
const std::array<Key, 3> kUseKeys{{{kBlue, "read"}, {kOrange, "missed"}, {kInk, "maybe read"}}};

Colour texel_grey(float share) {
  return mix({46, 48, 54}, {140, 142, 148}, share);
}

Area tile_area(const TexelPatch& patch, size_t column, size_t row) {
  const IndexRange& x = patch.columns[column].tile;
  const IndexRange& y = patch.rows[row].tile;
  return {x.first, y.first, x.last + 1, y.last + 1};
}

/// Visits the texels that take up any of the image.
template <class Visit>
void for_each_shown(const TexelPatch& patch, const Viewfinder& finder, const Visit& visit) {
  for (size_t row = 0; row < patch.rows.size(); ++row) {
    for (size_t column = 0; column < patch.columns.size(); ++column) {
      const Area place = finder.place_of(tile_area(patch, column, row));
      if (place.height() == 0) break;
      if (place.width() > 0) visit(column, row, place);
    }
  }
}

void label_texel(Image& image, const Area& place, const Texel& texel) {
  const std::array lines{fmt::format("{},{}", texel.x, texel.y),
                         distance_text(texel.depth.distance, 4)};
  constexpr int kInset = 10;
  for (const int size : {2, 1}) {
    const Pen pen{kInk, size};
    const int width = std::max(pen.width_of(lines[0]), pen.width_of(lines[1]));
    const Area label{place.left + kInset, place.top + kInset, place.left + kInset + width,
                     place.top + kInset + 2 * pen.line_height() - 3 * size};
    if (label.right + 4 > place.right || label.bottom + 4 > place.bottom) continue;
    const auto write = [&](const Pen& with, int across, int down) {
      with.write(image, label.left + across, label.top + down, lines[0]);
      with.write(image, label.left + across, label.top + down + pen.line_height(), lines[1]);
    };
    // A halo, since a backing could cover lost pixels.
    for (int i = 0; i < 9; ++i) write({kBlack, size}, size * (i % 3 - 1), size * (i / 3 - 1));
    write(pen, 0, 0);
    return;
  }
}

}  // namespace

Area rectangle_of(const TestSteps& test) {
  const kernels::Trace& trace = test.trace;
  return {trace.first_column, trace.first_row, trace.last_column + 1, trace.last_row + 1};
}

Area footprint_area(const TestSteps& test) {
  Area area = rectangle_of(test);
  for (const TexelLine& column : test.patch.columns) {
    if (column.use == TexelUse::beside) continue;
    area = area.joined({column.tile.first, area.top, column.tile.last + 1, area.bottom});
  }
  for (const TexelLine& row : test.patch.rows) {
    if (row.use == TexelUse::beside) continue;
    area = area.joined({area.left, row.tile.first, area.right, row.tile.last + 1});
  }
  return area;
}

Image texel_panel(const TestSteps& test, const Viewfinder& finder,
                  std::span<const SamplePlace> lost, std::vector<Key>& legend) {
  const TexelPatch& patch = test.patch;
  DistanceScale scale(texel_grey);
  for_each_shown(patch, finder, [&](size_t column, size_t row, const Area& /*place*/) {
    scale.include(static_cast<float>(test.patch_texel(column, row).depth.distance));
  });
  Image image(finder.size().width, finder.size().height, kPaper);
  std::array<bool, kUseKeys.size()> is_used{};
  for_each_shown(patch, finder, [&](size_t column, size_t row, const Area& place) {
    image.fill(place,
               scale.colour_of(static_cast<float>(test.patch_texel(column, row).depth.distance)));
    const int room = std::min(place.width(), place.height());
    if (room >= 8) image.outline(place, kPaper, 1);
    const auto use = static_cast<size_t>(patch.use(column, row));
    if (use >= kUseKeys.size()) return;
    is_used[use] = true;
    image.fill(place, kUseKeys[use].colour, room >= 8 ? 0.2F : 0.5F);
    if (room >= 8) image.outline(place.grown(-1), kUseKeys[use].colour, room >= 40 ? 3 : 1);
  });
  for (size_t use = 0; use < kUseKeys.size(); ++use) {
    if (is_used[use]) legend.push_back(kUseKeys[use]);
  }

  mark_lost(image, finder, lost);
  image.outline(finder.mark_for(rectangle_of(test)).grown(3), kYellow, 3);
  if (test.culprit && test.culprit->kind != Culprit::Kind::over_witness) {
    const Area place =
        finder.mark_for({test.culprit->columns.first, test.culprit->rows.first,
                         test.culprit->columns.last + 1, test.culprit->rows.last + 1});
    image.outline(place.grown(3), kRed, 5);
    legend.push_back({kRed, texel_name(test.culprit->texel)});
  }
  for_each_shown(patch, finder, [&](size_t column, size_t row, const Area& place) {
    constexpr int kLeastLabelled = 36;
    // A label cut by the image's edge would read as another number.
    const Area shown{std::max(place.left, 0), std::max(place.top, 0),
                     std::min(place.right, image.width()), std::min(place.bottom, image.height())};
    if (shown.height() >= kLeastLabelled) label_texel(image, shown, test.patch_texel(column, row));
  });
  constexpr double kEasilyMissed = 400;  // Of the image's pixels.
  if (!lost.empty() &&
      static_cast<double>(lost.size()) * finder.scale() * finder.scale() < kEasilyMissed) {
    circle_pixel(image, finder, lost[lost.size() / 2], kLost);
  }
  return image;
}

}  // namespace cull::pictures
