#include "libcull/analysis/walk_stations.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <optional>
#include <set>

namespace cull {
namespace {

constexpr int kAzimuths = 48;
/// Half of a 16:9 view's 90 degrees, in azimuths.
constexpr int kHalfViewAzimuths = kAzimuths / 8;
constexpr std::array kElevations{-0.3, -0.12, 0.0, 0.12, 0.3};

double azimuth_angle(int azimuth) {
  // Off the axes, along which rays would graze the walls of most buildings.
  return 2 * std::numbers::pi * (azimuth + 0.37) / kAzimuths;
}

struct Floor {
  Eigen::Vector3d point;
  double headroom;  ///< Infinite under the sky.
};

/// Points in and around objects, so that they gather where the scene has most to show.
std::vector<Eigen::Vector3d> points_among_objects(const SceneScale& scale) {
  constexpr size_t kPoints = 384;
  // Steps that never line up fill a cube evenly.
  const Eigen::Array3d steps(std::numbers::sqrt2, std::numbers::sqrt3, std::numbers::phi);
  std::vector<Eigen::Vector3d> points;
  for (size_t i = 0; i < kPoints; ++i) {
    const Eigen::AlignedBox3d& box = scale.sample[i * scale.sample.size() / kPoints];
    const Eigen::Array3d turns = steps * static_cast<double>(i + 1);
    const Eigen::Array3d reach = box.sizes().array() + 2 * scale.typical_size;
    points.emplace_back(box.center().array() + (turns - turns.floor() - 0.5) * reach);
  }
  return points;
}

/// The surfaces that face up, from a little above a point downwards: the storeys of a building.
void add_floors_at(Eigen::Vector3d point, const WalkProbe& probe, const SceneScale& scale,
                   const Eigen::Vector3d& up, std::vector<Floor>& floors) {
  constexpr int kMostLayers = 8;
  const double skin = scale.typical_size / 200;
  point += up * scale.typical_size;
  for (int layer = 0; layer < kMostLayers; ++layer) {
    const std::optional<RayHit> below = probe.look(point, -up);
    if (!below) return;
    point -= up * below->t;
    if (scale.level.exteriorDistance(point) > scale.level.diagonal().norm() / 4) return;
    const std::optional<RayHit> above = probe.look(point + up * skin, up);
    floors.push_back({point, above ? above->t : std::numeric_limits<double>::infinity()});
    point -= up * skin;
  }
}

/// What a ring of rays meets.
struct Panorama {
  std::array<std::vector<RayHit>, kAzimuths> sightings;
  std::array<double, kAzimuths> level_distance{};  ///< Infinite where the horizon is open.
  int backs = 0;       ///< Level rays that first meet the back of a surface.
  int bare_backs = 0;  ///< Those of them with nothing rendered there, or close behind.

  /// Double-sided surfaces and outline shells turn their backs on the open too, so for those only
  /// backs all round tell.
  [[nodiscard]] bool is_inside_solid() const {
    return bare_backs > kAzimuths / 4 || backs > kAzimuths * 7 / 8;
  }
};

Panorama look_around(const WalkProbe& probe, const WalkStation& station, UpAxis up) {
  Panorama panorama;
  for (int azimuth = 0; azimuth < kAzimuths; ++azimuth) {
    for (const double elevation : kElevations) {
      const Eigen::Vector3d direction = compass_direction(up, azimuth_angle(azimuth), elevation);
      const std::optional<RayHit> seen = probe.look(station.eye, direction);
      if (seen) panorama.sightings[azimuth].push_back(*seen);
      if (elevation != 0) continue;
      const double distance = seen ? seen->t : std::numeric_limits<double>::infinity();
      panorama.level_distance[azimuth] = distance;
      const std::optional<RayHit> first = probe.look(station.eye, direction, Faces::all);
      if (!first || !first->is_back) continue;
      ++panorama.backs;
      if (distance - first->t > station.eye_height / 2) ++panorama.bare_backs;
    }
  }
  return panorama;
}

/// For each azimuth, how many of the sampled objects lie behind what is seen there.
std::array<int, kAzimuths> count_hidden(const Panorama& panorama, const Eigen::Vector3d& eye,
                                        const SceneScale& scale, UpAxis up) {
  const Eigen::Vector3d ahead = compass_direction(up, azimuth_angle(0));
  const Eigen::Vector3d aside = compass_direction(up, azimuth_angle(kAzimuths / 4));
  std::array<int, kAzimuths> hidden{};
  for (const Eigen::AlignedBox3d& box : scale.sample) {
    const Eigen::Vector3d offset = box.center() - eye;
    if (std::abs(offset.dot(up_vector(up))) > offset.norm() / 2) continue;
    const double turn = std::atan2(offset.dot(aside), offset.dot(ahead)) / (2 * std::numbers::pi);
    const long azimuth = std::lround((turn + 1) * kAzimuths) % kAzimuths;
    if (box.exteriorDistance(eye) > panorama.level_distance[azimuth] * 1.01) ++hidden[azimuth];
  }
  return hidden;
}

/// Turns the station to its most interesting view that has room to walk into.
void choose_heading(WalkStation& station, const Panorama& panorama,
                    const std::array<int, kAzimuths>& hidden) {
  for (int centre = 0; centre < kAzimuths; ++centre) {
    if (panorama.level_distance[centre] < 1.5 * station.eye_height) continue;
    std::set<uint32_t> objects;
    double hits = 0;
    double behind = 0;
    for (int side = -kHalfViewAzimuths; side <= kHalfViewAzimuths; ++side) {
      const int azimuth = (centre + side + kAzimuths) % kAzimuths;
      behind += hidden[azimuth];
      for (const RayHit& seen : panorama.sightings[azimuth]) {
        objects.insert(seen.object);
        ++hits;
      }
    }
    // A full picture marks a room or a street, rather than a roof or the edge of the world.
    const double fullness = hits / ((2 * kHalfViewAzimuths + 1) * kElevations.size());
    if (behind == 0 && fullness < 0.6) continue;
    const double interest =
        static_cast<double>(objects.size()) * std::log(2 + behind) * std::pow(fullness, 3);
    if (interest > station.interest) {
      station.interest = interest;
      station.heading = azimuth_angle(centre);
    }
  }
}

/// Whether the floor is level underfoot and goes on, or ends at walls: not so on a shelf or a tree.
bool has_footing(const WalkProbe& probe, const WalkStation& station, UpAxis up) {
  constexpr int kRays = 7;
  const auto count_drops = [&](double dip, double least, double most) {
    int count = 0;
    for (int ray = 0; ray < kRays; ++ray) {
      const double heading = 2 * std::numbers::pi * ray / kRays;
      const auto seen = probe.look(station.eye, compass_direction(up, heading, -dip));
      if (!seen) continue;
      const double drop = seen->t * std::sin(dip) / station.eye_height;
      if (drop > least && drop < most) ++count;
    }
    return count;
  };
  return count_drops(1.2, 0.8, 1.2) == kRays && count_drops(0.45, 0, 1.5) >= kRays - 1;
}

}  // namespace

Eigen::Vector3d compass_direction(UpAxis up, double heading, double elevation) {
  const Eigen::Vector3d right = Eigen::Vector3d::UnitX();
  const Eigen::Vector3d level =
      std::cos(heading) * up_vector(up).cross(right) + std::sin(heading) * right;
  return std::cos(elevation) * level + std::sin(elevation) * up_vector(up);
}

std::vector<WalkStation> find_stations(const WalkProbe& probe, const SceneScale& scale, UpAxis up) {
  std::vector<Floor> floors;
  for (const Eigen::Vector3d& point : points_among_objects(scale)) {
    add_floors_at(point, probe, scale, up_vector(up), floors);
  }
  // No file says how tall a person is, but a level's median object is furniture, a door or a car.
  const double tallest = std::min(0.6 * scale.typical_size, scale.level.diagonal().norm() / 12);

  std::vector<WalkStation> stations;
  for (const Floor& floor : floors) {
    WalkStation station{.eye_height = std::min(tallest, 0.6 * floor.headroom)};
    if (station.eye_height < tallest / 10) continue;
    station.eye = floor.point + up_vector(up) * station.eye_height;
    if (!has_footing(probe, station, up)) continue;
    if (!probe.can_pass(station.eye, station.eye, kElbowRoom * station.eye_height)) continue;
    const Panorama panorama = look_around(probe, station, up);
    if (panorama.is_inside_solid()) continue;
    choose_heading(station, panorama, count_hidden(panorama, station.eye, scale, up));
    station.interest *= station.eye_height / tallest;  // A room before the space under a table.
    if (station.interest > 0) stations.push_back(station);
  }
  return stations;
}

}  // namespace cull
