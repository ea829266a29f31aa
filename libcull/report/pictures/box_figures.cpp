#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "libcull/analysis/standing.h"
#include "libcull/report/pictures/frame_figures.h"
#include "libcull/report/pictures/palette.h"
#include "libcull/report/pictures/wires.h"
#include "libcull/report/text.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"

namespace cull::pictures {
namespace {

ItemSet rendered_items(const FrameView& frame) {
  return ItemSet::where(frame.items.count(), [&](uint32_t item) {
    return is_rendered(frame.pose, frame.items.object_of(item));
  });
}

/// Draws every item's box as `seen_by` sees it, and returns the legend.
std::vector<Key> draw_boxes(const JudgedView& judged, const FrameView& seen_by, Image& image,
                            float culled_opacity) {
  const Wires wires(seen_by.view, image);
  const ItemSet rendered = rendered_items(seen_by);
  std::vector<Key> legend;
  for (const auto& layer :
       {std::pair(Verdict::outside, kYellow), std::pair(Verdict::dropped, kBlue),
        std::pair(Verdict::occluded, kRed), std::pair(Verdict::drawn, kGreen)}) {
    uint64_t count = 0;
    rendered.for_each([&](uint32_t item) {
      if (judged.outcome.verdicts[item] != layer.first) return;
      ++count;
      wires.box(corners_of(seen_by.box_of(item)), layer.second,
                layer.first == Verdict::drawn ? 0.8F : culled_opacity);
    });
    if (count == 0 && layer.first == Verdict::dropped) continue;
    legend.insert(legend.begin(),
                  {layer.second, fmt::format("{} ({})", name_of(layer.first), grouped(count))});
  }
  return legend;
}

/// A map of the eye and what is in the frustum. It goes by the boxes' centres and their median
/// size, so that one vast ground or sky does not shrink the rest to a dot.
View map_view(const JudgedView& judged, const ItemSet& rendered, UpAxis up) {
  const FrameView& frame = judged.frame;
  View map{.axes = map_axes(frame.view, up_vector(up)), .orthographic = true};
  Eigen::AlignedBox2d plan(Eigen::Vector2d::Zero());
  std::vector<double> radii{frame.view.near};
  double height = frame.view.near;
  rendered.for_each([&](uint32_t item) {
    const OrientedBox box = frame.box_of(item);
    const Eigen::Vector3d centre = map.axes.transpose() * box.centre;
    const double radius = box.half_axes.colwise().norm().sum();
    height = std::max(height, std::abs(centre.z()) + radius);
    if (!judged.in_frustum.contains(item)) return;
    plan.extend(centre.head<2>());
    radii.push_back(radius);
  });
  const auto median = radii.begin() + std::ssize(radii) / 2;
  std::nth_element(radii.begin(), median, radii.end());
  const double margin = std::max(*median, frame.view.near) + 0.1 * plan.sizes().maxCoeff();

  map.size = map.texture_size = {1600, 1200};
  const Eigen::Array2d shape(map.size.width, map.size.height);
  const Eigen::Vector2d half = shape * ((plan.sizes().array() / 2 + margin) / shape).maxCoeff();
  map.window = {plan.center() - half, plan.center() + half};
  map.eye = frame.view.eye + map.axes.col(2) * 2 * height;
  map.near = height / 2;
  map.far = 4 * height;
  return map;
}

void draw_frustum(const View& camera, const View& map, Image& image) {
  const double reach = std::min(camera.far, camera.near + 1000 * map.window.sizes().norm());
  Corners corners;
  for (int i = 0; i < 8; ++i) {
    const Ray ray = ray_through(
        camera, Eigen::Vector2d(i & 1 ? camera.size.width : 0, i & 2 ? camera.size.height : 0));
    corners[i] = ray.origin - map.eye + ray.direction * (i & 4 ? reach : camera.near);
    // Flattened, since the frustum can rise past the map's own near plane.
    corners[i] -= map.axes.col(2) * (map.axes.col(2).dot(corners[i]) + map.far / 2);
  }
  const Wires wires(map, image);
  wires.box(corners, kInk, 1);
  const Eigen::Vector2i eye = wires.place_of(camera.eye - map.eye).cast<int>();
  image.ring(eye.x(), eye.y(), 5, 10, kBlack);
  image.ring(eye.x(), eye.y(), 3, 7, kInk);
}

}  // namespace

Figure boxes_figure(const JudgedView& judged, Image backdrop) {
  Figure figure{"Boxes by verdict, from the camera", {}, {}, dimmed(std::move(backdrop))};
  figure.legend = draw_boxes(judged, judged.frame, figure.body, 0.4F);
  return figure;
}

Figure boxes_from_above_figure(const JudgedView& judged, UpAxis up) {
  const FrameView& frame = judged.frame;
  const ItemSet rendered = rendered_items(frame);
  const View map = map_view(judged, rendered, up);
  const FrameView above(frame.pose, frame.items, frame.geometry, map, frame.frame);
  const Viewfinder finder = Viewfinder::of_whole(map.size, map.size);
  Figure figure{
      "Boxes by verdict, from above",
      {fmt::format("The map is {:.4g} units wide.", map.window.sizes().x())},
      {},
      dimmed(SceneShot(above, rendered).shaded(finder, [](uint32_t /*item*/) { return kGrey; }))};
  figure.legend = draw_boxes(judged, above, figure.body, 0.6F);
  draw_frustum(frame.view, map, figure.body);
  figure.legend.push_back({kInk, "the eye and the frustum"});
  return figure;
}

}  // namespace cull::pictures
