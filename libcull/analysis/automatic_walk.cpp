#include "libcull/analysis/automatic_walk.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>
#include <vector>

#include "libcull/analysis/walk_probe.h"
#include "libcull/analysis/walk_stations.h"
#include "libcull/scene/pose.h"
#include "libcull/scene/scene_scale.h"

namespace cull {
namespace {

constexpr size_t kStrolls = 8;
constexpr int kStrollRows = 5;
constexpr int kOrbitRows = 20;

/// The most interesting stations, each counting for less the nearer it is to one already taken.
/// A dull one is never taken, however remote.
std::vector<WalkStation> spread_stations(std::vector<WalkStation> stations, double spacing) {
  double most = 0;
  for (const WalkStation& station : stations) most = std::max(most, station.interest);
  std::erase_if(stations, [&](const WalkStation& station) { return station.interest < most / 5; });

  std::vector<WalkStation> taken;
  while (taken.size() < kStrolls && !stations.empty()) {
    const WalkStation best = *std::ranges::max_element(stations, {}, &WalkStation::interest);
    taken.push_back(best);
    std::erase_if(stations, [&](const WalkStation& station) {
      return (station.eye - best.eye).norm() < best.eye_height;
    });
    for (WalkStation& station : stations) {
      station.interest *= std::min(1.0, (station.eye - best.eye).norm() / spacing);
    }
  }
  return taken;
}

/// Steps forward while panning, as both uncover what was hidden. Where the way is blocked, it only
/// pans.
void add_stroll(const WalkStation& station, const WalkProbe& probe, UpAxis up, double near,
                std::vector<Shot>& shots) {
  constexpr double kPanPerRow = 0.15;
  const double radius = kElbowRoom * station.eye_height;
  const Eigen::Vector3d step = compass_direction(up, station.heading) * station.eye_height / 5;
  Eigen::Vector3d eye = station.eye;
  for (int row = 0; row < kStrollRows; ++row) {
    if (row > 0 && probe.can_pass(eye, eye + step, radius)) eye += step;
    const double heading = station.heading + kPanPerRow * (row - (kStrollRows - 1) / 2.0);
    shots.push_back({.eye = eye,
                     .target = eye + compass_direction(up, heading) * 5 * station.eye_height,
                     .lens = {.near = std::min(near, radius / 2)},
                     .cut = row == 0});
  }
}

/// The middles of triangles, spread over the objects and their meshes.
std::vector<Eigen::Vector3d> landmarks_of(const Pose& pose) {
  constexpr size_t kLandmarks = 251;
  std::vector<uint32_t> objects;
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    if (pose.is_present(object) && !pose.shape(object).mesh->triangles.empty()) {
      objects.push_back(object);
    }
  }
  std::vector<Eigen::Vector3d> landmarks;
  for (size_t i = 0; i < kLandmarks; ++i) {
    const uint32_t object = objects[i * objects.size() / kLandmarks];
    const Shape& shape = pose.shape(object);
    const std::vector<Triangle>& triangles = shape.mesh->triangles;
    Eigen::Vector3d middle = Eigen::Vector3d::Zero();
    const size_t shuffled = i * 97 % kLandmarks;
    for (const uint32_t vertex : triangles[shuffled * triangles.size() / kLandmarks]) {
      middle += shape.positions[vertex].cast<double>() / 3;
    }
    landmarks.push_back(pose.transform(object) * middle);
  }
  return landmarks;
}

/// A loop that swings between seeing the whole box and passing close by, without the rows from
/// which nothing shows.
std::vector<Shot> orbit_of(const Eigen::AlignedBox3d& box, double elevation, UpAxis up,
                           const WalkProbe& probe, std::span<const Eigen::Vector3d> landmarks) {
  const double radius = box.diagonal().norm() / 2;
  const double room = radius / 10;
  std::vector<Shot> shots;
  bool joined = false;
  for (int row = 0; row < kOrbitRows; ++row) {
    // Off the axes, along which a sheet is seen edge on.
    const double heading = 2 * std::numbers::pi * (row + 0.5) / kOrbitRows + std::numbers::pi;
    const double distance = radius * (1.6 + 0.4 * std::cos(2 * heading));
    const Eigen::Vector3d outward = compass_direction(up, heading, elevation);
    const Eigen::Vector3d eye = box.center() + outward * distance;
    const auto is_seen = [&](const Eigen::Vector3d& landmark) {
      const Eigen::Vector3d direction = (landmark - eye).normalized();
      const bool in_view = -direction.dot(outward) > std::cos(std::numbers::pi / 6);
      return in_view && box.exteriorDistance(landmark) < room &&
             probe.shows_anything({eye, direction});
    };
    const bool usable = probe.can_pass(eye, eye, room) && std::ranges::any_of(landmarks, is_seen);
    if (usable) {
      const bool cut = !joined || !probe.can_pass(shots.back().eye, eye, room);
      shots.push_back({.eye = eye, .target = box.center(), .lens = {.near = room / 2}, .cut = cut});
    }
    joined = usable;
  }
  return shots;
}

/// Low enough for things to hide each other; from below if the scene only faces down.
std::vector<Shot> best_orbit(const Eigen::AlignedBox3d& box, UpAxis up, const WalkProbe& probe,
                             std::span<const Eigen::Vector3d> landmarks) {
  const bool flat = box.sizes().dot(up_vector(up)) < box.diagonal().norm() / 100;
  const double elevation = flat ? 0.7 : 0.15;
  std::vector<Shot> shots = orbit_of(box, elevation, up, probe, landmarks);
  return shots.empty() ? orbit_of(box, -elevation, up, probe, landmarks) : shots;
}

void add_orbits(const Pose& pose, const SceneScale& scale, const WalkProbe& probe, UpAxis up,
                std::vector<Shot>& shots) {
  const std::vector<Eigen::Vector3d> landmarks = landmarks_of(pose);
  const Eigen::AlignedBox3d level = scale.level.merged(probe.moving_bounds());
  std::vector<Eigen::AlignedBox3d> boxes{level};
  // What was taken for a backdrop may be the wall that hides the rest.
  if (probe.bounds().diagonal().norm() > 2 * level.diagonal().norm())
    boxes.push_back(probe.bounds());
  // From far enough to see all of a sparse scene, its objects are smaller than a pixel.
  if (shots.empty() && level.diagonal().norm() > 100 * scale.typical_size) {
    const Eigen::Vector3d& middle = landmarks[landmarks.size() / 2];
    const Eigen::Vector3d reach = Eigen::Vector3d::Constant(scale.typical_size);
    boxes.emplace_back(middle - reach, middle + reach);
  }
  for (const Eigen::AlignedBox3d& box : boxes) {
    const std::vector<Shot> orbit = best_orbit(box, up, probe, landmarks);
    shots.insert(shots.end(), orbit.begin(), orbit.end());
  }
}

/// Poses the scene at the start, or later if it opens with nothing on show.
SceneScale pose_and_measure(Pose& pose) {
  for (const double share : {0.0, 0.5, 1.0, 0.25, 0.75}) {
    pose.set_time(share * pose.scene().duration());
    SceneScale scale = scene_scale(pose);
    if (!scale.level.isEmpty()) return scale;
  }
  throw InputError("the scene has nothing to look at");
}

}  // namespace

Path automatic_walk(const Scene& scene, UpAxis up) {
  Pose pose(scene);
  const SceneScale scale = pose_and_measure(pose);
  const WalkProbe probe(pose, scale.level.center());

  std::vector<Shot> shots;
  const std::vector<WalkStation> stations =
      spread_stations(find_stations(probe, scale, up), scale.level.diagonal().norm() / 6);
  for (const WalkStation& station : stations) {
    add_stroll(station, probe, up, default_near(scale), shots);
  }
  if (stations.size() < kStrolls) add_orbits(pose, scale, probe, up, shots);
  if (shots.empty()) throw InputError("found no place from which the scene shows; give a path");

  shots.front().cut = false;
  const auto last = static_cast<double>(std::max<size_t>(shots.size() - 1, 1));
  const double duration = scene.duration() > 0 ? scene.duration() : last / 4;
  for (size_t row = 0; row < shots.size(); ++row) {
    shots[row].time = duration * (static_cast<double>(row) / last);
  }
  return {{"", std::move(shots)}};
}

}  // namespace cull
