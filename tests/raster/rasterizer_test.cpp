#include "raster/rasterizer.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>

#include "tests/support/random_numbers.h"
#include "tests/support/targets.h"
#include "tests/support/threads.h"

namespace cull::raster {
namespace {

using testing::RandomNumbers;

/// Positions are pixels (+Y down) and reverse depth.
kernels::ClipTransform from_pixels(const Viewport& viewport) {
  const auto width = static_cast<float>(viewport.width);
  const auto height = static_cast<float>(viewport.height);
  return {{}, {{2 / width, 0, 0, -1}, {0, -2 / height, 0, 1}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

/// Positions are x, y and distance in a 90 degree view with near 0.1.
constexpr kernels::ClipTransform kPerspective{
    {}, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 0.1F}, {0, 0, 1, 0}}};

class Drawing {
 public:
  Draw& add(const kernels::ClipTransform& transform, const std::vector<Point3>& positions,
            const std::vector<Indices>& triangles = {{0, 1, 2}}) {
    const uint32_t one_part[] = {0};
    return draws.emplace_back(
        Draw{.geometry = &geometries_.emplace_back(positions, triangles, one_part),
             .id = static_cast<uint32_t>(draws.size()),
             .transform = transform});
  }

  [[nodiscard]] Target render(const Viewport& viewport,
                              InstructionSet set = best_instruction_set()) const {
    Target target(viewport);
    Rasterizer(set).draw(draws, Load::clear, target);
    return target;
  }

  std::vector<Draw> draws;

 private:
  std::deque<Geometry> geometries_;
};

const std::vector<Indices> kQuad{{0, 1, 2}, {0, 2, 3}};

int count_covered(const Target& target) {
  return testing::differing_samples(target, Target(target.viewport()));
}

/// A grid of triangles over the square from -1 to 1, with its inner vertices moved about.
template <class Place>
void add_crumpled_grid(Drawing& drawing, const kernels::ClipTransform& transform, int cells,
                       RandomNumbers& random, const Place& place) {
  std::vector<Point3> positions;
  std::vector<Indices> triangles;
  const auto coordinate = [&](int i) {
    return 2 * (i + (i % cells == 0 ? 0 : random.real(-0.2, 0.2))) / cells - 1;
  };
  for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
    const double u = coordinate(i % (cells + 1));
    positions.push_back(place(u, coordinate(i / (cells + 1))));
  }
  for (int cell = 0; cell < cells * cells; ++cell) {
    const uint32_t corner = cell / cells * (cells + 1) + cell % cells;
    triangles.push_back({corner, corner + 1, corner + cells + 2});
    triangles.push_back({corner + cells + 1, corner, corner + cells + 2});
  }
  drawing.add(transform, positions, triangles);
}

void expect_each_sample_once(const Draw& draw, const Viewport& viewport) {
  const Target layout(viewport);
  for (const InstructionSet set : supported_instruction_sets()) {
    std::vector<int> hits(layout.plane_size() * viewport.samples);
    int total = 0;
    for_each_fragment(
        draw, viewport,
        [&](const Fragment& fragment) {
          ++hits[layout.index(fragment.x, fragment.y, fragment.sample)];
          ++total;
        },
        set);
    ASSERT_EQ(total, viewport.width * viewport.height * viewport.samples) << name_of(set);
    ASSERT_EQ(*std::ranges::max_element(hits), 1) << name_of(set);
  }
}

TEST(Rasterizer, OwnsSamplesOnTopAndLeftEdgesOnly) {
  const Viewport viewport{8, 8};
  Drawing drawing;
  drawing.add(from_pixels(viewport),
              {{1.5, 2.5, 0.5}, {4.5, 2.5, 0.5}, {4.5, 6.5, 0.5}, {1.5, 6.5, 0.5}}, kQuad);
  const Target target = drawing.render(viewport);
  for (int i = 0; i < 64; ++i) {
    const int x = i % 8;
    const int y = i / 8;
    EXPECT_EQ(target.id(x, y) == 0, x >= 1 && x < 4 && y >= 2 && y < 6) << x << "," << y;
  }
}

TEST(Rasterizer, SnapsToTheNearestSubpixelWithTiesToEven) {
  const Viewport viewport{8, 8};
  const auto covers_column_2 = [&](float subpixels_past_centre) {
    const float right = 2.5F + subpixels_past_centre / 256;
    Drawing drawing;
    drawing.add(from_pixels(viewport), {{0, 0, 0.5}, {right, 0, 0.5}, {right, 8, 0.5}, {0, 8, 0.5}},
                kQuad);
    return drawing.render(viewport).id(2, 4) == 0;
  };
  EXPECT_FALSE(covers_column_2(0.4F));
  EXPECT_FALSE(covers_column_2(0.5F));
  EXPECT_TRUE(covers_column_2(0.6F));
}

TEST(Rasterizer, CoversSharedEdgesExactlyOnce) {
  RandomNumbers random(1);
  for (int trial = 0; trial < 40; ++trial) {
    const Viewport viewport{random.whole(16, 150), random.whole(16, 70),
                            random.pick({1, 1, 4, 16})};
    const bool on_samples = trial % 2 == 0;
    const double reach = random.pick({0.6, 3.0, 500.0});
    const auto pixel = [&](double unit, int size) {
      const double at = size * (0.5 + reach * unit);
      return static_cast<float>(on_samples ? std::floor(at) + 0.5 : at);
    };
    Drawing drawing;
    add_crumpled_grid(drawing, from_pixels(viewport), random.whole(1, on_samples ? 4 : 12), random,
                      [&](double u, double v) {
                        return Point3{pixel(u, viewport.width), pixel(v, viewport.height), 0.5F};
                      });
    ASSERT_NO_FATAL_FAILURE(expect_each_sample_once(drawing.draws[0], viewport)) << trial;
  }
}

TEST(Rasterizer, CoversSharedEdgesExactlyOnceThroughTheNearPlane) {
  RandomNumbers random(2);
  for (int trial = 0; trial < 40; ++trial) {
    // A tilted plane that fills the view and passes behind the camera.
    const double size = random.magnitude(100, 1e4);
    const double tilt_x = random.real(-0.4, 0.4);
    const double tilt_y = random.real(-0.4, 0.4);
    Drawing drawing;
    add_crumpled_grid(drawing, kPerspective, random.whole(1, 9), random, [&](double u, double v) {
      return Point3{static_cast<float>(size * u), static_cast<float>(size * v),
                    static_cast<float>(2 + size * (tilt_x * u + tilt_y * v))};
    });
    ASSERT_NO_FATAL_FAILURE(expect_each_sample_once(drawing.draws[0], {97, 61})) << trial;
  }
}

TEST(Rasterizer, GivesAFloorItsDepthFromUnderfootToTheHorizon) {
  const Viewport viewport{64, 64};
  Drawing drawing;
  drawing.add(kPerspective, {{-1e3, -1, -1e3}, {1e3, -1, -1e3}, {1e3, -1, 1e3}, {-1e3, -1, 1e3}},
              kQuad);
  const Target target = drawing.render(viewport);
  EXPECT_EQ(count_covered(target), 32 * 64);
  for (int y = 32; y < 64; ++y) {
    const double per_pixel = 0.1 / 32;
    EXPECT_NEAR(target.depth(20, y), (y + 0.5 - 32) * per_pixel, per_pixel / 256) << y;
  }
}

TEST(Rasterizer, ClipsAtNearAndFar) {
  const Viewport viewport{40, 8};
  Drawing drawing;
  drawing.add(from_pixels(viewport), {{0, 0, -0.5}, {40, 0, 1.5}, {40, 8, 1.5}, {0, 8, -0.5}},
              kQuad);
  const Target target = drawing.render(viewport);
  for (int x = 0; x < 40; ++x) EXPECT_EQ(target.id(x, 3) == 0, x >= 10 && x < 30) << x;
}

TEST(Rasterizer, CullsByWinding) {
  const Viewport viewport{16, 16};
  Drawing drawing;
  Draw& counter_clockwise =
      drawing.add(kPerspective, {{-1, -1, 2}, {1, -1, 2}, {1, 1, 2}, {-1, 1, 2}}, kQuad);
  counter_clockwise.keep = kernels::kKeepCounterClockwise;
  EXPECT_EQ(count_covered(drawing.render(viewport)), 64);
  counter_clockwise.keep = kernels::kKeepClockwise;
  EXPECT_EQ(count_covered(drawing.render(viewport)), 0);
}

TEST(Rasterizer, KnowsTheFacingOfASliverWhoseProductsOverflow) {
  const Viewport viewport{8192, 8};
  const float subpixel = 1.0F / 256;
  Drawing drawing;
  // Its left edge runs through the sample at (4000.5, 4.5), with +Y down it is clockwise.
  drawing
      .add(from_pixels(viewport),
           {{0.5, -3995.5F, 0.5}, {4000.5F + subpixel, 4.5, 0.5}, {8000.5, 4004.5, 0.5}})
      .keep = kernels::kKeepClockwise;
  EXPECT_EQ(drawing.render(viewport).id(4000, 4), 0U);
}

TEST(Rasterizer, GivesTiesToTheLowerIdInAnyOrder) {
  const Viewport viewport{16, 16};
  Drawing drawing;
  for (int copy = 0; copy < 3; ++copy)
    drawing.add(kPerspective, {{-9, -9, 2}, {9, -9, 3}, {0, 9, 4}});
  std::swap(drawing.draws[0], drawing.draws[1]);
  EXPECT_EQ(drawing.render(viewport).id(8, 8), 0U);
}

TEST(Rasterizer, CutsHolesWhereAlphaIsBelowTheCutoff) {
  const AlphaMask mask{.image = std::make_shared<AlphaImage>(AlphaImage{2, 1, {0, 255}}),
                       .wrap_u = Wrap::clamp};
  const Point3 coordinates[] = {{0, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}};
  Drawing drawing;
  // Half way along, at x = 1 and distance 4, is column 40; half way across the screen is not.
  Draw& draw = drawing.add(kPerspective, {{-2, -2, 2}, {4, -6, 6}, {4, 6, 6}, {-2, 2, 2}}, kQuad);
  draw.mask = &mask;
  draw.mask_coordinates = coordinates;
  const Target target = drawing.render({64, 64});
  for (int x = 0; x < 53; ++x) EXPECT_EQ(target.id(x, 30) == 0, x >= 40) << x;
}

TEST(Rasterizer, CountsFragmentsWithinTheViewport) {
  const Viewport viewport{37, 5, 2};
  Drawing drawing;
  for (int copy = 0; copy < 3; ++copy)
    drawing.add(kPerspective, {{-90, -9, 2}, {90, -9, 2}, {0, 90, 2}});
  Target target(viewport);
  EXPECT_EQ(Rasterizer().draw(drawing.draws, Load::clear, target), 3U * 37 * 5 * 2);
}

TEST(Rasterizer, IsIdenticalOverInstructionSetsThreadsAndOrder) {
  RandomNumbers random(3);
  const Viewport viewport{301, 157, 2};
  Drawing drawing;
  for (int i = 0; i < 3000; ++i) {
    const double distance = random.magnitude(0.3, 50);
    const double size = distance * random.magnitude(0.003, i % 50 == 0 ? 100 : 0.5);
    const std::array centre{random.real(-distance, distance), random.real(-distance, distance),
                            distance};
    std::vector<Point3> corners(3);
    for (int k = 0; k < 9; ++k)
      corners[k / 3][k % 3] = static_cast<float>(centre[k % 3] + random.real(-size, size));
    drawing.add(kPerspective, corners).keep = random.whole(1, 3);
  }
  const Target expected = drawing.render(viewport, InstructionSet::scalar);
  ASSERT_GT(count_covered(expected), 301 * 157);
  std::ranges::reverse(drawing.draws);
  for (const InstructionSet set : supported_instruction_sets()) {
    for (const int count : {1, 5}) {
      const testing::ScopedThreads threads(count);
      EXPECT_EQ(testing::differing_samples(drawing.render(viewport, set), expected), 0)
          << name_of(set);
    }
    Target depth_alone;
    depth_alone.resize(viewport, Ids::none);
    Rasterizer(set).draw(drawing.draws, Load::clear, depth_alone);
    EXPECT_EQ(testing::differing_samples(depth_alone, expected), 0) << name_of(set);
  }
}

TEST(Rasterizer, DrawsMoreThanItsBinsHoldInRounds) {
  const Viewport viewport{700, 500};
  RandomNumbers random(4);
  Drawing drawing;
  add_crumpled_grid(drawing, from_pixels(viewport), 450, random, [](double u, double v) {
    return Point3{static_cast<float>(350 + 351 * u), static_cast<float>(250 + 251 * v), 0.5F};
  });
  const testing::ScopedThreads threads(1);
  EXPECT_EQ(count_covered(drawing.render(viewport)), 700 * 500);
}

}  // namespace
}  // namespace cull::raster
