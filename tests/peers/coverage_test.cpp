// The rasterizer's rules, checked against an independent driver's graphics pipeline.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "raster/rasterizer.h"
#include "tools/bench/peers/lavapipe.h"

namespace cull {
namespace {

using raster::Point3;
using raster::Viewport;
using Corners = std::array<Point3, 3>;
using Picture = std::vector<Corners>;

constexpr int kPixel = kernels::kSubpixels;
constexpr std::array kKeeps{kernels::kKeepBoth, kernels::kKeepCounterClockwise,
                            kernels::kKeepClockwise};

struct Agreement {
  size_t covered = 0;
  size_t differing = 0;
};

/// Draws each picture both ways under each face rule, with a draw and an id for every triangle.
Agreement compare(const Viewport& viewport, const kernels::ClipTransform& transform,
                  const std::vector<Picture>& pictures) {
  std::vector<Point3> positions;
  std::vector<raster::Indices> triangles;
  for (const Picture& picture : pictures) {
    for (const Corners& corners : picture) {
      const auto first = static_cast<uint32_t>(positions.size());
      triangles.push_back({first, first + 1, first + 2});
      positions.insert(positions.end(), corners.begin(), corners.end());
    }
  }
  std::vector<uint32_t> part_starts(triangles.size());
  std::ranges::iota(part_starts, 0);
  const raster::Geometry geometry(positions, triangles, part_starts);
  const peers::IndexedMesh mesh{positions, triangles};
  peers::Lavapipe lavapipe(viewport, {&mesh, 1},
                           [](const std::string& message) { ADD_FAILURE() << message; });

  Agreement agreement;
  raster::Rasterizer rasterizer;
  raster::Target target(viewport);
  for (const int keep : kKeeps) {
    uint32_t id = 0;
    for (const Picture& picture : pictures) {
      std::vector<raster::Draw> ours;
      std::vector<peers::MeshDraw> theirs;
      for (size_t i = 0; i < picture.size(); ++i, ++id) {
        ours.push_back(
            {.geometry = &geometry, .part = id, .id = id, .transform = transform, .keep = keep});
        theirs.push_back({0, id, 1, id, transform, keep});
      }
      rasterizer.draw(ours, raster::Load::clear, target);
      lavapipe.draw(lavapipe.record(theirs));
      agreement.differing += lavapipe.count_differences(target);
      for (int sample = 0; sample < viewport.samples; ++sample) {
        for (int y = 0; y < viewport.height; ++y) {
          const uint32_t* row = target.ids() + target.index(0, y, sample);
          agreement.covered +=
              viewport.width - std::count(row, row + viewport.width, raster::kNoId);
        }
      }
    }
  }
  return agreement;
}

/// Triangles whose corners are whole subpixels inside the viewport, so that neither rasterizer
/// rounds or clips them and every sample has one right answer.
class SnappedCoverage : public ::testing::TestWithParam<Viewport> {
 protected:
  struct Point {
    int x;
    int y;
  };

  int between(int low, int high) { return low + static_cast<int>(random_() % (high - low + 1)); }
  /// On a lattice of this many subpixels.
  Point anywhere(int step = 1) {
    return {step * between(1, GetParam().width * kPixel / step - 1),
            step * between(1, GetParam().height * kPixel / step - 1)};
  }
  Point around(Point centre, int reach, int step = 1) {
    return {centre.x + step * between(-reach / step, reach / step),
            centre.y + step * between(-reach / step, reach / step)};
  }

  /// At a depth of its own. With `is_tied`, all are at one depth and the first drawn must win.
  void add(const std::array<Point, 3>& points, bool is_tied = false) {
    Picture& picture = pictures_.back();
    const float depth = is_tied ? 0.5F : static_cast<float>(picture.size() * 389 % 1021 + 1) / 1024;
    Corners& corners = picture.emplace_back();
    std::ranges::transform(points, corners.begin(), [&](const Point& point) {
      return Point3{static_cast<float>(std::clamp(point.x, 1, GetParam().width * kPixel - 1)),
                    static_cast<float>(std::clamp(point.y, 1, GetParam().height * kPixel - 1)),
                    depth};
    });
  }

  void expect_same_ids(int triangles_a_picture, const std::function<void()>& add_some) {
    for (int picture = 0; picture < 12; ++picture) {
      pictures_.emplace_back();
      while (std::ssize(pictures_.back()) < triangles_a_picture) add_some();
    }
    const Viewport viewport = GetParam();
    const float across = 2.0F / static_cast<float>(viewport.width * kPixel);
    const float down = 2.0F / static_cast<float>(viewport.height * kPixel);
    const Agreement agreement =
        compare(viewport, {{}, {{across, 0, 0, -1}, {0, -down, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}}},
                pictures_);
    EXPECT_GT(agreement.covered, 100U);
    EXPECT_EQ(agreement.differing, 0U) << "of " << agreement.covered;
  }

  /// The coarsest lattice that holds every sample.
  static int sample_step() { return GetParam().samples == 1 ? kPixel / 2 : kPixel / 8; }

 private:
  std::mt19937 random_{7};
  std::vector<Picture> pictures_;
};

TEST_P(SnappedCoverage, LargeTriangles) {
  expect_same_ids(6, [&] { add({anywhere(), anywhere(), anywhere()}); });
}

TEST_P(SnappedCoverage, TrianglesOfAboutAPixel) {
  expect_same_ids(300, [&] {
    const Point centre = anywhere();
    add({around(centre, kPixel), around(centre, kPixel), around(centre, kPixel)});
  });
}

TEST_P(SnappedCoverage, CornersAndEdgesOnSamples) {
  const int step = sample_step();
  expect_same_ids(100, [&] {
    const Point corner = anywhere(step);
    add({corner, around(corner, 12 * step, step), around(corner, 12 * step, step)});
  });
}

TEST_P(SnappedCoverage, RectanglesSplitAlongADiagonal) {
  expect_same_ids(8, [&] {
    const Point a = anywhere(sample_step());
    const Point c = anywhere(sample_step());
    add({a, Point{c.x, a.y}, c});
    add({a, c, Point{a.x, c.y}});
  });
}

TEST_P(SnappedCoverage, SliversAndTrianglesWithNoArea) {
  expect_same_ids(300, [&] {
    const Point tip = anywhere(sample_step());
    add({anywhere(sample_step()), tip, around(tip, between(0, 1) == 0 ? 1 : 40)});
  });
}

TEST_P(SnappedCoverage, TheLowerIdWinsATie) {
  expect_same_ids(6, [&] { add({anywhere(), anywhere(), anywhere()}, true); });
}

INSTANTIATE_TEST_SUITE_P(Lavapipe, SnappedCoverage,
                         ::testing::Values(Viewport{64, 64}, Viewport{37, 23}, Viewport{333, 201},
                                           Viewport{61, 47, 4}),
                         [](const ::testing::TestParamInfo<Viewport>& info) {
                           return std::to_string(info.param.width) + "x" +
                                  std::to_string(info.param.height) + "x" +
                                  std::to_string(info.param.samples);
                         });

// The driver clips at the viewport's sides and we at a guard band, and each snaps the new corners,
// so an edge can move by a subpixel or two. Where triangles cross, depths also round differently.
TEST(LavapipeCoverage, TrianglesThroughEveryClipPlaneNearlyAgree) {
  std::mt19937 random(11);
  const auto within = [&](float reach) {
    return reach * (static_cast<float>(random() % 20001) / 10000 - 1);
  };
  std::vector<Picture> pictures(40, Picture(8));
  for (Picture& picture : pictures) {
    for (Corners& corners : picture) {
      for (Point3& corner : corners) corner = {within(12), within(8), within(10) - 6};
    }
  }
  // Reverse depth from 1 at a distance of 1 to 0 at 11.
  const kernels::ClipTransform perspective{
      {}, {{1, 0, 0, 0}, {0, 1.6F, 0, 0}, {0, 0, 0.1F, 1.1F}, {0, 0, -1, 0}}};
  const Agreement agreement = compare({321, 199}, perspective, pictures);
  EXPECT_GT(agreement.covered, 1'000'000U);
  EXPECT_LT(agreement.differing, agreement.covered / 10'000) << "of " << agreement.covered;
}

}  // namespace
}  // namespace cull
