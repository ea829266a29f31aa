#include "datasets/generators/streets.h"

#include <array>
#include <cmath>

#include "datasets/generators/solids.h"
#include "datasets/generators/walk.h"

namespace cull::generators {
namespace {

/// Thick enough that paint and road are no tie in depth from where a walker sees them.
constexpr float kPaintThickness = 0.01;

/// From one corner of a block to the next.
struct StreetLeg {
  double heading_degrees;
  double metres_per_second;
  double glance_degrees;  ///< How far the head turns to the right, half way along.
  double pitch_degrees;   ///< And how far up.
};

constexpr std::array<StreetLeg, 4> kStreetLegs{{
    {90, 1.4, -5, 4},
    {0, 3.5, 15, 0},
    {90, 1.1, -15, 12},
    {0, 5, 20, 2},
}};

}  // namespace

Mesh make_road() {
  Mesh mesh;
  add_block(mesh, {0, -1, 0}, {kBlockPitch, 1, kBlockPitch});
  return mesh;
}

Mesh make_pavement() {
  constexpr float kCornerRadius = 2.5;
  constexpr int kCornerPoints = 5;
  constexpr float kStraight = kKerbLine - kCornerRadius;
  Ring kerb = circle(Point::Zero(), kCornerRadius, 4 * kCornerPoints);
  for (Point& point : kerb) {
    point += Point(std::copysign(kStraight, point.x()), 0, std::copysign(kStraight, point.z()));
  }
  Mesh mesh;
  add_extrusion(mesh, kerb, {0, kKerbHeight, 0});
  return mesh;
}

Mesh make_lane_markings() {
  Mesh mesh;
  for (int dash = -4; dash <= 4; ++dash) {
    add_block(mesh, {6.0F * dash, 0, 0}, {3, kPaintThickness, 0.15F});
  }
  return mesh;
}

Mesh make_crossings() {
  constexpr float kOffset = kRoadCentreLine - kWalkingLine;
  Mesh mesh;
  for (const float offset : {-kOffset, kOffset}) {
    for (int stripe = -7; stripe <= 7; ++stripe) {
      add_block(mesh, {1.1F * stripe, 0, offset}, {0.55F, kPaintThickness, 3});
      add_block(mesh, {offset, 0, 1.1F * stripe}, {3, kPaintThickness, 0.55F});
    }
  }
  return mesh;
}

Track make_street_walk() {
  constexpr int kRowsPerLeg = 15;
  Track walk;
  // Starting near a corner and heading inwards keeps about half of the city in the frustum.
  Eigen::Vector3d start(kWalkingLine, kKerbHeight, -kWalkingLine);
  add_stride(walk, {.feet = start, .heading_degrees = kStreetLegs[0].heading_degrees});
  for (const StreetLeg& leg : kStreetLegs) {
    const Eigen::Vector3d span = kBlockPitch * heading_vector(leg.heading_degrees);
    const double seconds = kBlockPitch / kRowsPerLeg / leg.metres_per_second;
    for (int row = 1; row <= kRowsPerLeg; ++row) {
      const double along = static_cast<double>(row) / kRowsPerLeg;
      const double glance = std::pow(4 * along * (1 - along), 2);
      // A row at each corner keeps a resampled walk from cutting through the building there.
      const bool at_corner = row == kRowsPerLeg;
      add_stride(walk, {.feet = start + along * span,
                        .heading_degrees =
                            at_corner ? 45 : leg.heading_degrees + glance * leg.glance_degrees,
                        .pitch_degrees = glance * leg.pitch_degrees,
                        .seconds = seconds});
    }
    start += span;
  }
  return walk;
}

}  // namespace cull::generators
