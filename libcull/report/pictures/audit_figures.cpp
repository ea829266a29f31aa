#include "libcull/report/pictures/audit_figures.h"

#include <map>

#include "libcull/report/audit_report.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/text.h"

namespace cull::pictures {
namespace {

Colour depth_grey(float share) {
  return mix({45, 48, 56}, {205, 208, 214}, share);
}

Area area_of_rect(const audits::PixelRect& rect) {
  return {rect.left, rect.top, rect.right + 1, rect.bottom + 1};
}

}  // namespace

AuditFigures::AuditFigures(const Audit& audit)
    : audit_(&audit), size_(audit.depth().camera().size()), scale_(depth_grey) {
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) scale_.include(distance_at(x, y));
  }
}

float AuditFigures::distance_at(int x, int y) const {
  return static_cast<float>(audit_->depth().distance(x, y, 0));
}

Image AuditFigures::depth_image(const Viewfinder& finder) const {
  Image image(finder.size().width, finder.size().height, kPaper);
  const Area inside = finder.place_of({0, 0, size_.width, size_.height});
  for (int y = std::max(inside.top, 0); y < std::min(inside.bottom, image.height()); ++y) {
    const int row = std::clamp(finder.pixel_y(y), 0, size_.height - 1);
    for (int x = std::max(inside.left, 0); x < std::min(inside.right, image.width()); ++x) {
      image.at(x, y) =
          scale_.colour_of(distance_at(std::clamp(finder.pixel_x(x), 0, size_.width - 1), row));
    }
  }
  return image;
}

std::vector<Key> AuditFigures::legend(std::vector<Key> marks) const {
  for (Key& key : scale_.legend()) marks.push_back(std::move(key));
  return marks;
}

Figure AuditFigures::overview(const AuditResult& result) const {
  const Viewfinder whole = Viewfinder::of_whole(size_, {1280, 960});
  Image image = depth_image(whole);
  const auto frame = [&](const std::vector<uint32_t>& objects, Colour colour, int margin) {
    constexpr size_t kMostFramed = 2000;
    for (size_t i = 0; i < objects.size(); i += objects.size() / kMostFramed + 1) {
      const audits::PixelRect rect =
          footprint_of(audit_->depth().camera(), audit_->capture().objects, objects[i]).rect;
      if (!rect.empty()) image.outline(whole.mark_for(area_of_rect(rect)).grown(margin), colour, 1);
    }
  };
  frame(result.missed, kYellow, 0);
  frame(result.marginal, kBlue, 1);
  frame(result.unjustified, kRed, 3);
  for (const Showing& showing : result.worst) {
    mark_lost(image, whole, audit_->tester().showing_samples(showing.object));
  }
  return {fmt::format("Audit: {}, {} that could have been saved",
                      counted(result.unjustified.size(), "unjustified cull"),
                      counted(result.missed.size(), "draw")),
          {printable(audit_->capture().source)},
          legend({{kRed, "unjustified"},
                  {kLost, "where it shows"},
                  {kBlue, "marginal"},
                  {kYellow, "drawn but hidden"}}),
          std::move(image)};
}

Figure AuditFigures::pyramid(std::span<const audits::NearTexel> texels) const {
  const Viewfinder whole = Viewfinder::of_whole(size_, {640, 480});
  const Image backdrop = depth_image(whole);
  std::map<int, std::vector<SamplePlace>> by_level;
  for (const audits::NearTexel& texel : texels) {
    by_level[texel.level].push_back(
        {static_cast<uint16_t>(texel.pixel_x), static_cast<uint16_t>(texel.pixel_y), 0});
  }
  std::vector<Image> panels;
  for (const auto& [level, places] : by_level) {
    Image image = backdrop;
    constexpr size_t kMostCircled = 12;
    for (size_t i = 0; i < places.size() && places.size() <= kMostCircled; ++i) {
      circle_pixel(image, whole, places[i], kRed);
    }
    mark_lost(image, whole, places);
    panels.push_back(
        captioned(image, fmt::format("Level {}: {}", level, counted(places.size(), "texel"))));
  }
  return {fmt::format("{} nearer than a pixel they cover", counted(texels.size(), "pyramid texel")),
          {printable(audit_->capture().source)},
          legend({{kLost, "the farthest pixel of each"}}),
          grid_of(panels, 2)};
}

Image AuditFigures::bound_image(const Viewfinder& finder, uint32_t object, Colour showing) const {
  const audits::DepthReading& depth = audit_->depth();
  const audits::Solid solid(depth.camera(), audit_->capture().objects, object);
  Image image = depth_image(finder);
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) {
      const Eigen::Array2i pixel(finder.pixel_x(x), finder.pixel_y(y));
      if ((pixel < 0).any() || pixel.x() >= size_.width || pixel.y() >= size_.height) continue;
      if (solid.along(depth.position(pixel.x(), pixel.y(), 0)).empty()) continue;
      image.at(x, y) = mix(image.at(x, y), kBlue, 0.5F);
    }
  }
  for (const SamplePlace& place : audit_->tester().showing_samples(object)) {
    image.fill(finder.mark_for(pixel_area(place.x, place.y)), showing);
  }
  return image;
}

Figure AuditFigures::bound(const BoundExplanation& story) const {
  const Colour showing = story.is_drawn ? kGreen : kLost;
  const Viewfinder whole = Viewfinder::of_whole(size_, {960, 720});
  std::vector<Image> panels{bound_image(whole, story.object, showing)};
  if (story.closest) {
    const Area area = area_of_rect(story.rect);
    const Viewfinder inset =
        Viewfinder::around(area.grown(4 + std::max(area.width(), area.height()) / 8), {600, 540});
    panels[0].outline(whole.mark_for(area).grown(4), kYellow, 2);
    Image close_up = bound_image(inset, story.object, showing);
    circle_pixel(close_up, inset, story.closest->witness, kYellow);
    panels.push_back(captioned(
        close_up, fmt::format("Close-up, {:.3g}x, with pixel {},{} circled", inset.scale(),
                              story.closest->witness.x, story.closest->witness.y)));
  }
  panels[0] = captioned(panels[0], "The captured depth");
  return {fmt::format("{}: {}", judgement_word(story), headline(*audit_, story)),
          {printable(audit_->capture().source)},
          legend({{showing, "the bound, before the depth"}, {kBlue, "the bound, not before it"}}),
          grid_of(panels, 2)};
}

}  // namespace cull::pictures
