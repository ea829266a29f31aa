#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "datasets/generators/city.h"
#include "datasets/generators/valley.h"

namespace cull {
namespace {

using WorldTriangle = std::array<Eigen::Vector3d, 3>;

/// Finds the triangles above and below a part of the ground plan.
class PlanIndex {
 public:
  explicit PlanIndex(const Scene& scene) : scene_(scene) {
    std::vector<Eigen::AlignedBox3d> bounds(scene.meshes.size());
    for (size_t mesh = 0; mesh < bounds.size(); ++mesh) {
      for (const auto& point : scene.meshes[mesh].positions)
        bounds[mesh].extend(point.cast<double>());
    }
    for (const Object& object : scene.objects) {
      boxes_.push_back(bounds[object.mesh].transformed(scene.nodes[object.node].local));
    }
  }

  [[nodiscard]] std::vector<WorldTriangle> triangles_over(Eigen::AlignedBox3d region) const {
    region.min().y() = -std::numeric_limits<double>::infinity();
    region.max().y() = std::numeric_limits<double>::infinity();
    std::vector<WorldTriangle> found;
    for (size_t id = 0; id < boxes_.size(); ++id) {
      if (!boxes_[id].intersects(region)) continue;
      const Mesh& mesh = scene_.meshes[scene_.objects[id].mesh];
      const Transform& transform = scene_.nodes[scene_.objects[id].node].local;
      for (const Triangle& triangle : mesh.triangles) {
        WorldTriangle corners;
        Eigen::AlignedBox3d box;
        for (size_t i = 0; i < 3; ++i) {
          corners[i] = transform * mesh.positions[triangle[i]].cast<double>();
          box.extend(corners[i]);
        }
        if (box.intersects(region)) found.push_back(corners);
      }
    }
    return found;
  }

 private:
  const Scene& scene_;
  std::vector<Eigen::AlignedBox3d> boxes_;
};

/// What a vertical line through a point meets.
struct PlumbLine {
  double drop = std::numeric_limits<double>::infinity();  ///< To the first surface below.
  int solids_around = 0;  ///< Surfaces above that face up, less those that face down.
};

PlumbLine plumb_line(const Eigen::Vector3d& point, const std::vector<WorldTriangle>& triangles) {
  PlumbLine line;
  for (const auto& [a, b, c] : triangles) {
    const auto area = [&](const Eigen::Vector3d& from, const Eigen::Vector3d& to) {
      return (from - point).cross(to - point).y();
    };
    const Eigen::Vector3d weights(area(b, c), area(c, a), area(a, b));
    const bool faces_up = weights.minCoeff() > 0;
    if (!faces_up && weights.maxCoeff() >= 0) continue;
    const double height = weights.dot(Eigen::Vector3d(a.y(), b.y(), c.y())) / weights.sum();
    if (height > point.y()) {
      line.solids_around += faces_up ? 1 : -1;
    } else {
      line.drop = std::min(line.drop, point.y() - height);
    }
  }
  return line;
}

/// Follows the straight lines between rows, as resampling does, with room for the near plane.
void expect_clear_walk_at_eye_height(const Scene& scene) {
  constexpr double kStep = 0.05;
  // Unround, so that no line falls exactly on an edge between two triangles.
  const Eigen::Vector3d shoulder(0.2713, 0, 0.2371);
  const PlanIndex index(scene);
  const std::vector<Shot>& shots = scene.walk.at(0).shots;
  for (size_t row = 1; row < shots.size(); ++row) {
    if (shots[row].cut) continue;
    const Eigen::Vector3d from = shots[row - 1].eye;
    const Eigen::Vector3d to = shots[row].eye;
    const auto nearby =
        index.triangles_over({from.cwiseMin(to) - shoulder, from.cwiseMax(to) + shoulder});
    const int steps = 1 + static_cast<int>((to - from).norm() / kStep);
    for (int step = 0; step <= steps; ++step) {
      for (const double side : {-1.0, 0.01, 1.0}) {
        const PlumbLine line =
            plumb_line(from + (to - from) * step / steps + side * shoulder, nearby);
        ASSERT_EQ(line.solids_around, 0) << "before row " << row;
        ASSERT_NEAR(line.drop, 1.7, 0.5) << "before row " << row;
      }
    }
  }
}

/// In radians a second, between rows that no cut parts.
double fastest_turn(const std::vector<Shot>& shots) {
  const auto gaze = [&](size_t row) { return (shots[row].target - shots[row].eye).normalized(); };
  double fastest = 0;
  for (size_t row = 1; row < shots.size(); ++row) {
    const double seconds = shots[row].time - shots[row - 1].time;
    EXPECT_GT(seconds, 0) << "row " << row;
    if (shots[row].cut) continue;
    fastest = std::max(fastest, std::acos(std::min(1.0, gaze(row).dot(gaze(row - 1)))) / seconds);
  }
  return fastest;
}

TEST(GeneratedWalks, StayOutOfTheCity) {
  for (const uint32_t seed : {1, 2}) expect_clear_walk_at_eye_height(generate_city({.seed = seed}));
  // The smallest grid at its most crowded.
  expect_clear_walk_at_eye_height(generate_city({.objects = 1249}));
}

TEST(GeneratedWalks, StayOutOfTheValley) {
  for (const uint32_t seed : {1, 2}) {
    expect_clear_walk_at_eye_height(generate_valley({.seed = seed}));
  }
}

TEST(GeneratedWalks, OnlyTheValleyWhipsRoundAndCuts) {
  const std::vector<Shot> city = generate_city().walk.at(0).shots;
  EXPECT_EQ(std::ranges::count_if(city, &Shot::cut), 0);
  EXPECT_LT(fastest_turn(city), 1);

  const std::vector<Shot> valley = generate_valley({.props = 0}).walk.at(0).shots;
  EXPECT_EQ(std::ranges::count_if(valley, &Shot::cut), 1);
  EXPECT_GT(fastest_turn(valley), 5);
}

}  // namespace
}  // namespace cull
