#include "datasets/faults/shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <set>

#include "datasets/generators/solids.h"
#include "libcull/scene/view_geometry.h"

namespace cull::faults {

PixelBox around_sample(const View& view, int column, int row, int sample) {
  if (view.samples == 1) return whole_pixel(column, row);
  const raster::SamplePosition place = raster::sample_positions(view.samples)[sample];
  const Eigen::Vector2d centre(column + place.x / 16.0, row + place.y / 16.0);
  const Eigen::Vector2d reach = Eigen::Vector2d::Constant(1.0 / 32);
  return {centre - reach, centre + reach};
}

PixelBox whole_image(const View& view) {
  return pixel_box(-2, -2, view.size.width + 2, view.size.height + 2);
}

Transform camera_transform(const View& view) {
  Transform transform;
  transform.linear() = view.axes;
  transform.translation() = view.eye;
  return transform;
}

Eigen::Vector3d point_at(const View& view, const Eigen::Vector2d& pixel, double distance) {
  const Eigen::Vector2d lateral = window_point(view, pixel) * (view.orthographic ? 1 : distance);
  return {lateral.x(), lateral.y(), -distance};
}

void add_card(Mesh& mesh, const View& view, const PixelBox& pixels, double distance) {
  const auto corner = [&](double x, double y) -> generators::Point {
    return point_at(view, {x, y}, distance).cast<float>();
  };
  const Eigen::Vector2d& low = pixels.min();
  const Eigen::Vector2d& high = pixels.max();
  const uint32_t first =
      generators::add_vertices(mesh, {corner(low.x(), high.y()), corner(high.x(), high.y()),
                                      corner(high.x(), low.y()), corner(low.x(), low.y())});
  generators::add_quad(mesh, {first, first + 1, first + 2, first + 3});
}

Mesh card(const View& view, const PixelBox& pixels, double distance) {
  Mesh mesh;
  add_card(mesh, view, pixels, distance);
  return mesh;
}

Mesh wall(const View& view, double distance, std::span<const PixelBox> holes) {
  const PixelBox image = whole_image(view);
  std::vector<PixelBox> from_left(holes.begin(), holes.end());
  std::ranges::sort(from_left, {}, [](const PixelBox& hole) { return hole.min().x(); });
  std::set<double> band_ends{image.max().y()};
  for (const PixelBox& hole : holes) band_ends.insert({hole.min().y(), hole.max().y()});

  Mesh mesh;
  double top = image.min().y();
  for (const double bottom : band_ends) {
    double left = image.min().x();
    const auto fill_to = [&](double right) {
      if (left < right && top < bottom) {
        add_card(mesh, view, pixel_box(left, top, right, bottom), distance);
      }
    };
    for (const PixelBox& hole : from_left) {
      if (hole.min().y() > top || hole.max().y() < bottom) continue;
      fill_to(hole.min().x());
      left = std::max(left, hole.max().x());
    }
    fill_to(image.max().x());
    top = bottom;
  }
  return mesh;
}

Mesh as_fence(Mesh card) {
  const raster::AlphaImage posts{4, 1, {255, 0, 0, 255}};
  card.material = {.opacity = Opacity::masked,
                   .has_holes = true,
                   .mask = {.image = std::make_shared<raster::AlphaImage>(posts)}};
  card.mask_coordinates = {{0, 1, 1}, {1, 1, 1}, {1, 0, 1}, {0, 0, 1}};
  return card;
}

Mesh as_glass(Mesh card) {
  card.material.opacity = Opacity::blended;
  return card;
}

Mesh facing_away(Mesh card) {
  for (Triangle& triangle : card.triangles) std::swap(triangle[1], triangle[2]);
  return card;
}

Mesh box(const Eigen::Vector3f& corner, const Eigen::Vector3f& opposite) {
  Mesh mesh;
  generators::add_box(mesh, corner, opposite);
  return mesh;
}

Mesh ball(float radius, int sides) {
  std::vector<generators::ProfilePoint> profile{{0, -radius}};
  for (int ring = 1; ring < sides / 2; ++ring) {
    const double angle = 2 * std::numbers::pi * ring / sides;
    profile.push_back({static_cast<float>(radius * std::sin(angle)),
                       static_cast<float>(-radius * std::cos(angle))});
  }
  profile.push_back({0, radius});
  Mesh mesh;
  generators::add_lathe(mesh, generators::Point::Zero(), profile, sides);
  return mesh;
}

}  // namespace cull::faults
