// The experiments that the seed lays out.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "libcull/analysis/judge.h"
#include "libcull/analysis/prove/set_designer.h"
#include "libcull/analysis/stage.h"
#include "libcull/scene/view_geometry.h"

namespace cull::proving {
namespace {

constexpr std::string_view kCameraNames[] = {"",
                                             ", in an orthographic view",
                                             ", in an off-centre view",
                                             ", at half render scale",
                                             ", in a jittered view",
                                             ", far from the origin"};

/// Calls `place(index, fragment)` with the fragment of each probe that `score(index, fragment)`
/// rates highest, and drops the probes that cover no sample.
template <class Score, class Place>
void place_at_best_fragments(Experiment& experiment, const Score& score, const Place& place) {
  const Scene scene = scene_for(experiment, Recipe());
  const View view = experiment.view();
  Stage stage(scene);
  stage.set({faults::kActionStart, {view}});
  const FrameView frame = stage.through(view);
  std::vector<Probe> seen;
  for (uint32_t index = 0; index < experiment.probes.size(); ++index) {
    std::optional<raster::Fragment> best;
    raster::for_each_fragment(frame.draw_of(index), viewport_of(view), [&](const auto& fragment) {
      if (!best || score(index, fragment) > score(index, *best)) best = fragment;
    });
    if (!best) continue;
    place(index, *best);
    seen.push_back(std::move(experiment.probes[index]));
  }
  experiment.probes = std::move(seen);
}

}  // namespace

Eigen::Vector3d SetDesigner::random_vector(float low, float high) {
  return {random_.real(low, high), random_.real(low, high), random_.real(low, high)};
}

Experiment SetDesigner::random_experiment(Camera camera, std::string situation) {
  Shot shot = plain_shot(random_.real(0.5F, 1.5F));
  shot.eye = random_vector(-1, 1) * unit_ * (camera == Camera::far_away ? 1e8 : 10);
  shot.target = shot.eye + random_vector(-1, 1).normalized() * kBehind * unit_;
  shot.up = random_vector(-1, 1);
  if (camera == Camera::orthographic || (random_.chance(0.25F) && can_have_far_plane_)) {
    shot.lens.far = 4096 * unit_;
  }
  if (camera == Camera::orthographic) {
    shot.lens.orthographic = true;
    shot.lens.ortho_height = 16 * unit_ * size_.height / std::max(size_.width, size_.height);
  } else if (camera == Camera::off_centre) {
    Eigen::AlignedBox2d window = make_view(shot, {}).window;
    shot.lens.window =
        window.translate(window.sizes().cwiseProduct(random_vector(-0.5F, 0.5F).head<2>()));
  } else if (camera == Camera::jittered) {
    shot.jitter = random_vector(0.3F, 0.5F).head<2>() * (2 * random_.integer(0, 1) - 1);
  } else if (camera == Camera::scaled) {
    // The texture grows, so that the pixels drawn stay those asked about.
    const int most = static_cast<int>(kViewportSideLimit.most);
    const bool has_room = 2 * std::max(size_.width, size_.height) <= most;
    if (has_room) shot.size = Size{2 * size_.width, 2 * size_.height};
    shot.render_scale = 0.5;
  }
  return {std::move(situation.append(kCameraNames[static_cast<int>(camera)])), {shot}, samples_};
}

/// They tile the image, and are several times as wide as their objects, so that the footprint of
/// one seldom reaches what is meant for another.
std::vector<faults::PixelBox> SetDesigner::random_cells() {
  constexpr double kMostCells = 300;
  const double finest = std::max(std::sqrt(size_.width * size_.height / kMostCells), 8.0);
  const double side = finest * (random_.chance(0.75F) ? 1 : random_.real(1, 4));
  const int columns = std::max(static_cast<int>(size_.width / side), 1);
  const int rows = std::max(static_cast<int>(size_.height / side), 1);
  const Eigen::Vector2d cell(1.0 * size_.width / columns, 1.0 * size_.height / rows);
  std::vector<faults::PixelBox> cells;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const Eigen::Vector2d corner = cell.cwiseProduct(Eigen::Vector2d(column, row));
      cells.emplace_back(corner, corner + cell);
    }
  }
  return cells;
}

faults::Prop SetDesigner::random_prop(const View& view, const faults::PixelBox& cell,
                                      double distance) {
  const bool has_neighbours = cell.volume() < size_.width * size_.height;
  const float spread = has_neighbours ? 0.2F : 0.5F;
  const Eigen::Vector2d pixel =
      cell.center() + cell.sizes().cwiseProduct(random_vector(-spread, spread).head<2>());
  // Jitter is under a pixel, which only a fine level can tell.
  const double most = view.jitter.isZero() ? std::max(cell.sizes().maxCoeff() / 6, 2.0) : 2;
  const double pixels = std::pow(most, random_.real(0, 1));
  const Eigen::Vector3d centre = faults::point_at(view, pixel, distance);
  const double across = faults::point_at(view, pixel + Eigen::Vector2d(pixels, 0), distance).x();
  const auto radius = static_cast<float>(std::min(across - centre.x(), distance / 5));

  enum Shape : uint8_t { card, ball, box, lopsided, skinned, kShapes };
  const uint32_t shape = random_.below(kShapes);
  faults::Prop prop{"victim", {}, faults::camera_transform(view) * faults::moved_to(centre)};
  const Eigen::Vector3f half = Eigen::Vector3f::Constant(radius);
  if (shape == card) {
    prop.mesh = faults::box({-radius, -radius, 0}, {radius, radius, 0});
  } else if (shape == ball) {
    prop.mesh = faults::ball(radius, 12);
  } else {
    const Eigen::Vector3d axis = random_vector(-1, 1).normalized();
    prop.transform.rotate(Eigen::AngleAxisd(random_.real(0, 3), axis));
    const Eigen::Vector3d scale = random_vector(0.5F, 2);
    prop.transform.scale(random_.chance(0.25F) ? -scale : scale);
    const Eigen::Vector3f offset = random_vector(-4, 4).cast<float>() * (shape == box ? 0 : radius);
    prop.mesh = faults::box(offset - half / 2, offset + half / 2);
    if (shape == skinned) prop.skin_shift = -offset;
    if (shape == lopsided) prop.transform.translate(-offset.cast<double>());
  }
  if (random_.chance(0.125F)) prop.mesh = faults::as_glass(std::move(prop.mesh));
  return prop;
}

void SetDesigner::add_holed_wall(Experiment& experiment,
                                 const std::vector<Eigen::Vector2d>& directions) const {
  const View view = experiment.view();
  place_at_best_fragments(
      experiment,
      [&](uint32_t index, const raster::Fragment& at) {
        return directions[index].dot(faults::around_sample(view, at.x, at.y, at.sample).center());
      },
      [&](uint32_t index, const raster::Fragment& at) {
        experiment.probes[index].hole = faults::around_sample(view, at.x, at.y, at.sample);
      });
  experiment.wall_distance = kWall * unit_;
}

Experiment SetDesigner::peepholes(Camera camera) {
  Experiment experiment =
      random_experiment(camera, "an object seen through a small hole at its edge");
  const View view = experiment.view();
  std::vector<Eigen::Vector2d> directions;
  for (const faults::PixelBox& cell : random_cells()) {
    const double distance = kBehind * unit_ * random_.real(0.75F, 1.5F);
    experiment.probes.push_back({random_prop(view, cell, distance)});
    // A bound that is projected without the jitter falls short on the side that it moves to.
    directions.emplace_back(random_vector(-1, 1).head<2>() + 3 * view.jitter);
  }
  add_holed_wall(experiment, directions);
  return experiment;
}

Experiment SetDesigner::ball_in_corner() {
  Experiment experiment =
      plain_experiment("a ball at the side of a wide view, seen through a small hole at its edge");
  experiment.shots = {plain_shot(4)};
  const View view = experiment.view();
  const Eigen::Vector2d half(size_.width / 2.0, size_.height / 2.0);
  const Eigen::Vector2d outwards =
      half.cwiseProduct(random_vector(0.2F, 0.6F).head<2>()) * (2 * random_.integer(0, 1) - 1);
  const double distance = kBehind * unit_;
  const Mesh ball = faults::ball(static_cast<float>(distance) * random_.real(0.2F, 0.5F), 24);
  experiment.probes = {
      {{"victim", ball, faults::moved_to(faults::point_at(view, half + outwards, distance))}}};
  add_holed_wall(experiment, {outwards});
  return experiment;
}

Experiment SetDesigner::barely_in_front(Camera camera) {
  Experiment experiment = random_experiment(camera, "an object barely in front of a wall");
  const View view = experiment.view();
  const std::vector<faults::PixelBox> cells = random_cells();
  // Depth formats run out of steps far away, and fixed biases matter close up.
  const double nearest = unit_ * std::pow(400, random_.real(0, 1));
  for (const faults::PixelBox& cell : cells) {
    experiment.probes.push_back({random_prop(view, cell, nearest * random_.real(1, 1.02F))});
  }
  place_at_best_fragments(
      experiment, [](uint32_t /*index*/, const raster::Fragment& at) { return at.depth; },
      [&](uint32_t index, const raster::Fragment& at) {
        const double gap = 2 * kDepthTolerance * std::pow(16, random_.real(0, 1));
        experiment.probes[index].backdrop = {cells[index], distance_of(view, at.depth) * (1 + gap)};
      });
  return experiment;
}

Experiment SetDesigner::filled_view() {
  Experiment experiment = plain_experiment("a flat object that fills the view");
  const double distance = kBehind * unit_ * random_.real(0.5F, 2);
  experiment.probes = {{{"victim", faults::wall(experiment.view(), distance)}}};
  return experiment;
}

Experiment SetDesigner::across_near_plane(bool is_turned) {
  Experiment experiment = random_experiment(
      Camera::plain, "an object that reaches from behind the camera through a wall");
  if (!is_turned) experiment.shots = {plain_shot(1)};
  const View view = experiment.view();
  experiment.wall_distance = kWall * unit_;
  // It starts beside the eye, and slants across the view axis before it meets the wall.
  const Eigen::Vector3f near_corner(random_.real(0.02F, 0.1F), -random_.real(2, 3), 1);
  const Eigen::Vector3f far_corner(random_.real(2, 4), random_.real(2, 3), -2 * kWall);
  const auto unit = static_cast<float>(unit_);
  Transform transform = faults::camera_transform(view);
  transform.rotate(Eigen::AngleAxisd(0.1, Eigen::Vector3d::UnitY()));
  experiment.probes = {{{"victim", faults::box(near_corner * unit, far_corner * unit), transform}}};
  return experiment;
}

Experiment SetDesigner::moving_crowd() {
  constexpr int kObjects = 96;
  constexpr int kSteps = 2;
  Experiment experiment = random_experiment(Camera::plain, "moving objects and a moving camera");
  const View view = experiment.view();
  for (int index = 0; index < kObjects; ++index) {
    const Eigen::Vector3d place = random_vector(0, 1);
    const Eigen::Vector2d pixel(place.x() * size_.width, place.y() * size_.height);
    const Eigen::Vector3d centre =
        faults::point_at(view, pixel, unit_ * (kWall + kBehind * place.z()));
    const Eigen::Vector3f half = (random_vector(0.2F, 1.2F) * unit_).cast<float>();
    faults::Prop prop{fmt::format("box_{}", index), faults::box(-half, half),
                      faults::moved_to(faults::camera_transform(view) * centre)};
    if (random_.chance(0.5F)) prop.velocity = (random_vector(-1, 1) * unit_).cast<float>();
    experiment.probes.push_back({std::move(prop)});
  }
  for (int step = 0; step < kSteps; ++step) {
    Shot shot = experiment.shots.back();
    shot.time += 1;
    shot.eye += random_vector(-2, 2) * unit_;
    shot.target += random_vector(-2, 2) * unit_;
    experiment.shots.push_back(shot);
  }
  return experiment;
}

}  // namespace cull::proving
