#include "libcull/report/pictures/strokes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libcull/report/pictures/palette.h"
#include "libcull/report/pictures/scene_shot.h"
#include "libcull/report/pictures/wires.h"

namespace cull::pictures {
namespace {

Colour colour_of(Story::Stroke::Kind kind) {
  constexpr Colour kByKind[] = {kYellow, kBlue, kRed};
  return kByKind[static_cast<int>(kind)];
}

/// `place` gives a point of the world relative to the view's eye.
template <class Place>
void draw_placed(std::span<const Story::Stroke> strokes, const View& view, const Place& place,
                 Image& image) {
  const Wires wires(view, image);
  for (const Story::Stroke& stroke : strokes) {
    if (stroke.points.empty()) continue;
    const Colour colour = colour_of(stroke.kind);
    const size_t count = stroke.points.size();
    for (size_t i = stroke.is_closed ? 0 : 1; i < count; ++i) {
      wires.line(place(stroke.points[(i + count - 1) % count]), place(stroke.points[i]), colour, 1);
    }
    // A ray is seen end on from the camera, so its end is marked.
    const Eigen::Vector3d end = place(stroke.points.back());
    const bool is_marked =
        count == 1 || (!stroke.is_closed && stroke.kind != Story::Stroke::Kind::plain);
    if (!is_marked || -view.axes.col(2).dot(end) < view.near) continue;
    const Eigen::Vector2i at = wires.place_of(end).cwiseMax(-1e6).cwiseMin(1e6).cast<int>();
    image.ring(at.x(), at.y(), 3, 2, colour);
  }
}

View map_of(std::span<const Story::Stroke> strokes, const FrameView& frame, uint32_t item,
            UpAxis up) {
  const View& camera = frame.view;
  View map{.axes = map_axes(camera, up_vector(up)), .orthographic = true};
  Eigen::AlignedBox3d held(Eigen::Vector3d::Zero());
  for (const Eigen::Vector3d& corner : corners_of(frame.box_of(item))) {
    held.extend(map.axes.transpose() * corner);
  }
  for (const Story::Stroke& stroke : strokes) {
    for (const Eigen::Vector3d& point : stroke.points) {
      held.extend(map.axes.transpose() * (point - camera.eye));
    }
  }
  const double reach = std::max(held.sizes().maxCoeff(), camera.near);
  map.size = map.texture_size = {900, 876};
  const Eigen::Array2d shape(map.size.width, map.size.height);
  const Eigen::Vector2d half =
      shape * ((held.sizes().head<2>().array() / 2 + 0.1 * reach) / shape).maxCoeff();
  map.window = {held.center().head<2>() - half, held.center().head<2>() + half};
  map.near = reach;
  map.far = 5 * reach;
  map.eye = camera.eye + map.axes.col(2) * map.near;
  return map;
}

}  // namespace

void draw_strokes(std::span<const Story::Stroke> strokes, const View& view,
                  const Viewfinder& finder, Image& image) {
  const Eigen::Vector2d pixel(finder.pixel_x(image.width() / 2),
                              finder.pixel_y(image.height() / 2));
  const Area mark =
      finder.mark_for(pixel_area(static_cast<int>(pixel.x()), static_cast<int>(pixel.y())));
  const Eigen::Vector2d first = pixel - Eigen::Vector2d(mark.left, mark.top) / finder.scale();
  const Eigen::Vector2d last =
      first + Eigen::Vector2d(image.width(), image.height()) / finder.scale();
  View framed = view;
  framed.jitter.setZero();
  framed.window = Eigen::AlignedBox2d(window_point(view, first)).extend(window_point(view, last));
  draw_placed(
      strokes, framed,
      [&](const Eigen::Vector3d& point) -> Eigen::Vector3d { return point - view.eye; }, image);
}

Image strokes_from_above(std::span<const Story::Stroke> strokes, const FrameView& frame,
                         uint32_t item, UpAxis up) {
  const View map = map_of(strokes, frame, item, up);
  const FrameView above(frame.pose, frame.items, frame.geometry, map, frame.frame);
  const ItemSet rendered =
      ItemSet::where(frame.items.count(), [&](uint32_t each) { return above.offers(each); });
  Image image = dimmed(SceneShot(above, rendered)
                           .shaded(Viewfinder::of_whole(map.size, map.size),
                                   [](uint32_t /*item*/) { return kGrey; }));

  const Eigen::Vector3d upward = map.axes.col(2);
  const auto flattened = [&](const Eigen::Vector3d& from_map) -> Eigen::Vector3d {
    return from_map - upward * (upward.dot(from_map) + map.far / 2);
  };
  const Wires wires(map, image);
  const auto outline = [&](uint32_t outlined, Colour colour, float opacity) {
    Corners corners = corners_of(above.box_of(outlined));
    std::ranges::transform(corners, corners.begin(), flattened);
    wires.box(corners, colour, opacity);
  };
  // A wall that is cut shows only its inside, which is not drawn.
  rendered.for_each([&](uint32_t each) {
    const OrientedBox box = frame.box_of(each);
    const double half_height = (box.half_axes.transpose() * upward).lpNorm<1>();
    if (std::abs(upward.dot(box.centre)) < half_height) outline(each, kFaintInk, 0.35F);
  });
  outline(item, kGreen, 1);
  draw_placed(
      strokes, map, [&](const Eigen::Vector3d& point) { return flattened(point - map.eye); },
      image);
  const Eigen::Vector2i eye = wires.place_of(frame.view.eye - map.eye).cast<int>();
  image.ring(eye.x(), eye.y(), 3, 7, kInk);
  return captioned(image, fmt::format("From above, cut at the eye (white); {:.4g} units wide",
                                      map.window.sizes().x()));
}

std::vector<Key> legend_of(std::span<const Story::Stroke> strokes) {
  std::vector<Key> legend;
  for (const Story::Stroke& stroke : strokes) {
    const Colour colour = colour_of(stroke.kind);
    if (stroke.legend.empty() || std::ranges::contains(legend, colour, &Key::colour)) continue;
    legend.push_back({colour, stroke.legend});
  }
  return legend;
}

}  // namespace cull::pictures
