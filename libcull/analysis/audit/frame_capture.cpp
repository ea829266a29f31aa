#include "libcull/analysis/audit/frame_capture.h"

#include <fmt/ranges.h>

#include <set>

#include <algorithm>

#include "libcull/io/csv_header.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull {
namespace {

template <class Choice>
bool choose_by_word(const std::string& word, std::span<const std::string_view> names,
                    Choice& choice, std::set<const void*>& chosen) {
  const auto found = std::ranges::find(names, word, simplified_name);
  if (found == names.end()) return false;
  if (!chosen.insert(&choice).second) {
    throw InputError("a capture can be only one of {}", fmt::join(names, ", "));
  }
  choice = static_cast<Choice>(found - names.begin());
  return true;
}

Conventions conventions_for(const View& view, const CaptureStyle& style) {
  Eigen::Affine3d from_world = Eigen::Affine3d::Identity();
  from_world.linear() = view.axes.transpose();
  from_world.translate(-view.eye);
  View lens = view;
  lens.axes.setIdentity();
  lens.jitter.setZero();
  Eigen::Matrix4d projection = clip_from_eye_relative(lens);
  if (style.clip_y_down) projection.row(1) *= -1;
  if (style.encoding == DepthEncoding::standard)
    projection.row(2) = projection.row(3) - projection.row(2);
  projection.row(2) =
      (1 - style.clip_z_min) * projection.row(2) + style.clip_z_min * projection.row(3);

  Conventions conventions{projection,  from_world.matrix(), style.clip_y_down,     style.clip_z_min,
                          view.jitter, {style.encoding},    style.starts_at_bottom};
  if (view.texture_size != view.size) {
    const int below = view.texture_size.height - view.size.height;
    conventions.viewport = {0, style.starts_at_bottom ? below : 0, view.size.width,
                            view.size.height};
  }
  return conventions;
}

void add_depth(const JudgedView& judged, const CaptureStyle& style, Capture& capture) {
  const View& view = judged.frame.view;
  raster::Target target;
  target.resize(viewport_of(view), raster::Ids::none);
  raster::Rasterizer().draw(judged.frame.depth_draws(judged.outcome.verdicts.drawn),
                            raster::Load::clear, target);
  double& scale = capture.conventions.depth.scale;
  if (style.encoding == DepthEncoding::linear && !holds_floats(style.format)) {
    float farthest = 1;
    for (size_t i = 0; i < target.plane_size() * view.samples; ++i) {
      if (target.depths()[i] > 0) farthest = std::min(farthest, target.depths()[i]);
    }
    scale = distance_of(view, farthest);
  }
  const auto encoded = [&](float reverse) {
    if (style.encoding == DepthEncoding::reverse) return reverse;
    if (style.encoding == DepthEncoding::standard) return 1 - reverse;
    // A surface must not round to 0, which is the sky.
    return static_cast<float>(
        reverse > 0 ? std::max(distance_of(view, reverse) / scale, step_at(style.format, 0)) : 0);
  };

  const auto [width, height] = view.texture_size;
  for (int sample = 0; sample < view.samples; ++sample) {
    DepthImage image{width, height, style.format,
                     std::vector(size_t{1} * width * height, encoded(0))};
    for (int y = 0; y < view.size.height; ++y) {
      float* row = &image.values[size_t{1} * width * (style.starts_at_bottom ? height - 1 - y : y)];
      for (int x = 0; x < view.size.width; ++x) row[x] = encoded(target.depth(x, y, sample));
    }
    capture.samples.push_back(std::move(image));
    const raster::SamplePosition at = raster::sample_positions(view.samples)[sample];
    if (view.samples > 1) capture.sample_positions.emplace_back(at.x / 16.0, at.y / 16.0);
  }
}

CapturedObjects objects_of(const JudgedView& judged) {
  const FrameView& frame = judged.frame;
  const bool as_spheres = judged.recipe.bounds.shape >= BoundShape::sphere;
  CapturedObjects objects;
  for (uint32_t item = 0; item < frame.items.count(); ++item) {
    const uint32_t object = frame.items.object_of(item);
    const uint32_t cluster = frame.items.cluster_of(item);
    const Verdict verdict = judged.outcome.verdicts[item];
    if (!is_rendered(frame.pose, object) || verdict == Verdict::dropped) continue;
    const Eigen::AlignedBox3d box = frame.pose.shape(object).cluster_bounds[cluster].cast<double>();
    if (box.isEmpty()) continue;
    CapturedBound bound{box.center(), box.sizes() / 2, as_spheres, verdict == Verdict::drawn};
    if (as_spheres) {
      bound.half_sizes.setConstant(frame.geometry.radius(frame.pose.shape_index(object), cluster));
    }
    objects.bounds.push_back(bound);
    objects.transforms.emplace_back(frame.pose.transform(object).affine());
    objects.names.push_back(frame.scene().name_of(object));
  }
  return objects;
}

}  // namespace

CaptureStyle parse_capture_style(std::string_view words) {
  constexpr std::array<std::string_view, 2> kOrigins{"top-left", "bottom-left"};
  constexpr std::array<std::string_view, 2> kClipYs{"y-up", "y-down"};
  CaptureStyle style;
  std::set<const void*> chosen;
  for (size_t start = 0; start < words.size();) {
    const size_t end = std::min(words.find(',', start), words.size());
    const std::string word = simplified_name(words.substr(start, end - start));
    if (word == "glz") {
      style.clip_z_min = -1;
    } else if (!choose_by_word(word, kContainerNames, style.container, chosen) &&
               !choose_by_word(word, kTexelFormatNames, style.format, chosen) &&
               !choose_by_word(word, kEncodingNames, style.encoding, chosen) &&
               !choose_by_word(word, kOrigins, style.starts_at_bottom, chosen) &&
               !choose_by_word(word, kClipYs, style.clip_y_down, chosen)) {
      throw InputError("{} is none of the words for a capture: {}; {}; {}; {}; {}; gl-z",
                       quoted_cell(words.substr(start, end - start)),
                       fmt::join(kContainerNames, ", "), fmt::join(kTexelFormatNames, ", "),
                       fmt::join(kEncodingNames, ", "), fmt::join(kOrigins, ", "),
                       fmt::join(kClipYs, ", "));
    }
    start = end + 1;
  }
  return style;
}

Capture capture_of(const JudgedView& judged, const CaptureStyle& style) {
  Capture capture{.source = fmt::format("frame {}", judged.frame.frame),
                  .conventions = conventions_for(judged.frame.view, style),
                  .objects = objects_of(judged)};
  add_depth(judged, style, capture);
  return capture;
}

}  // namespace cull
