#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libcull/io/output_file.h"
#include "libcull/report/golden/golden_mismatch.h"
#include "libcull/report/pictures/figure.h"
#include "libcull/report/pictures/lettering.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/pictures/png.h"
#include "libcull/report/pictures/viewfinder.h"

namespace cull {
namespace golden_pictures {
namespace {

using namespace pictures;

constexpr Colour kVerdictColours[] = {kGreen, kGrey, kOrange, kBlue};

/// Colours the words of both sides alike.
class Painter {
 public:
  explicit Painter(const LayerChange& change) : kind_(change.actual.kind) {
    for (const SnapshotLayer* layer : {&change.expected, &change.actual}) {
      for (const uint32_t word : layer->words) {
        const auto nearness = static_cast<int32_t>(word);
        // The very farthest is usually the sky, which would squeeze all else into one colour.
        const int32_t other = nearness < sky_ ? std::exchange(sky_, nearness) : nearness;
        if (other != sky_) farthest_ = std::min(farthest_, other);
        nearest_ = std::max(nearest_, nearness);
      }
    }
  }

  [[nodiscard]] Colour colour_of(uint32_t word) const {
    if (kind_ == LayerKind::verdicts) return kVerdictColours[word % 4];
    if (kind_ == LayerKind::ids) {
      if (word == raster::kNoId) return kBlack;
      const uint32_t mixed = (word + 1) * 2654435761U;
      const auto channel = [&](int shift) {
        return static_cast<uint8_t>(80 + (mixed >> shift) % 128);
      };
      return {channel(11), channel(25), channel(18)};
    }
    // A float's bits go with its logarithm.
    const double nearness = static_cast<int32_t>(word);
    if (nearness == sky_) return kBlack;
    return heat(static_cast<float>((nearness - farthest_ + 1) / (1.0 * nearest_ - farthest_ + 1)));
  }

  [[nodiscard]] std::vector<Key> legend() const {
    if (kind_ == LayerKind::ids) return {{kBlack, "sky"}};
    if (kind_ != LayerKind::verdicts)
      return {{heat(1), "near"}, {heat(0), "far"}, {kBlack, "farthest"}};
    return {{kGreen, "drawn"}, {kGrey, "outside"}, {kOrange, "occluded"}, {kBlue, "dropped"}};
  }

 private:
  LayerKind kind_;
  int32_t sky_ = INT32_MAX;
  int32_t farthest_ = INT32_MAX;
  int32_t nearest_ = INT32_MIN;
};

/// Where a layer's words lie in its picture, which is never reduced. Verdicts are wrapped into
/// rows, and each pixel shows its first sample.
struct Sheet {
  explicit Sheet(const SnapshotLayer& layer)
      : words(std::max(layer.width * layer.height, 1)),
        columns(layer.kind == LayerKind::verdicts ? static_cast<int>(std::sqrt(4.0 * words))
                                                  : std::max(layer.width, 1)),
        rows((words - 1) / columns + 1),
        finder(
            Viewfinder::of_whole({columns, rows}, {std::max(columns, 960), std::max(rows, 540)})) {}

  [[nodiscard]] Area area_of(uint32_t place) const {
    const auto pixel = static_cast<int>(place % words);
    return finder.mark_for(pixel_area(pixel % columns, pixel / columns));
  }

  int words;
  int columns;
  int rows;
  Viewfinder finder;
};

Image painted(const SnapshotLayer& layer, const Painter& painter) {
  const Sheet sheet(layer);
  Image image(sheet.finder.size().width, sheet.finder.size().height, kPaper);
  for (int place = 0; place < layer.width * layer.height; ++place) {
    const Area area = sheet.area_of(place);
    image.fill(area, painter.colour_of(layer.words[place]));
    if (layer.kind != LayerKind::verdicts || area.width() < 48) continue;
    image.outline(area, kPaper, 1);
    Pen{kBlack}.write(image, area.left + 6, area.top + 6, std::to_string(place));
  }
  return image;
}

Image marked(const LayerChange& change, const Painter& painter) {
  const SnapshotLayer& shown = change.actual.words.empty() ? change.expected : change.actual;
  Image image = painted(shown, painter);
  if (change.places.empty()) {
    image.fill(image.area(), kLost, 0.5F);
    return image;
  }
  image.fill(image.area(), kBlack, 0.6F);
  const Sheet sheet(shown);
  const Area first = sheet.area_of(change.places.front());
  image.ring((first.left + first.right) / 2, (first.top + first.bottom) / 2, first.width() / 2 + 12,
             2, kInk);
  for (const uint32_t place : change.places) image.fill(sheet.area_of(place), kLost);
  return image;
}

}  // namespace
}  // namespace golden_pictures

std::vector<std::filesystem::path> write_mismatch_pictures(const Scene& scene,
                                                           const GoldenMismatch& mismatch,
                                                           const std::filesystem::path& folder) {
  using namespace golden_pictures;
  std::vector<std::filesystem::path> files;
  for (const LayerChange& change : mismatch.changes) {
    const Painter painter(change);
    const auto write = [&](std::string_view side, std::vector<Key> legend, Image body) {
      const std::string_view kind = name_of(change.actual.kind);
      const Figure figure{fmt::format("The {} of {}: {}", kind, mismatch_place(mismatch), side),
                          {change_text(scene, change)},
                          std::move(legend),
                          std::move(body)};
      const std::string name = fmt::format("{}-{}.png", kind, side);
      write_file(files.emplace_back(folder / name), stamped(encode_png(figure.render()), name));
    };
    write("expected", painter.legend(), painted(change.expected, painter));
    write("actual", painter.legend(), painted(change.actual, painter));
    write("difference", {{kLost, "changed"}}, marked(change, painter));
  }
  return files;
}

void remove_mismatch_pictures(const std::filesystem::path& folder) {
  for (const LayerKind kind : kLayerKinds) {
    for (const std::string_view side : {"expected", "actual", "difference"}) {
      const std::filesystem::path file = folder / fmt::format("{}-{}.png", name_of(kind), side);
      if (pictures::has_intact_stamp(file)) std::filesystem::remove(file);
    }
  }
}

}  // namespace cull
