#include "libcull/truth/truth.h"

#include <gmock/gmock.h>

#include <numbers>

#include "libcull/analysis/stage.h"
#include "libcull/scene/view_geometry.h"
#include "raster/rasterizer.h"
#include "tests/support/small_scenes.h"

namespace cull {
namespace {

using testing::add_object;
using testing::add_wall;
using ::testing::ElementsAre;
using testing::over_pixels;
using testing::square_view;
using testing::unit_square;

/// The samples that see each item. The rasterizer must give opaque items the same.
std::vector<uint32_t> pixels_seen(const Scene& scene, const View& view = square_view()) {
  const Stage stage(scene);
  RayScene rays(stage.pose());
  Truth truth;
  truth.trace(rays, stage.items(), view);

  raster::Target target(viewport_of(view));
  raster::Rasterizer().draw(stage.through(view).depth_draws(ItemSet::all(stage.items().count())),
                            raster::Load::clear, target);
  int disagreements = 0;
  for (int i = 0; i < view.size.width * view.size.height * view.samples; ++i) {
    const int x = i % view.size.width;
    const int y = i / view.size.width % view.size.height;
    const int sample = i / view.size.width / view.size.height;
    disagreements += target.id(x, y, sample) == truth.opaque_at(x, y, sample) ? 0 : 1;
  }
  EXPECT_EQ(disagreements, 0);

  std::vector<uint32_t> pixels(stage.items().count());
  for (uint32_t item = 0; item < pixels.size(); ++item) pixels[item] = truth.pixels(item);
  return pixels;
}

constexpr testing::PixelRect kEverything{-9, -9, 73, 73};

TEST(Truth, CountsWhatEachWallShows) {
  Scene scene;
  add_wall(scene, {10, 10, 30, 20}, 2);
  add_wall(scene, {20, 15, 50, 45}, 5);
  add_wall(scene, {12, 12, 18, 18}, 9);
  EXPECT_THAT(pixels_seen(scene), ElementsAre(200, 900 - 50, 0));
}

TEST(Truth, CountsNoSampleBeyondAnOddViewport) {
  Scene scene;
  add_wall(scene, {-99, -99, 199, 199}, 2);
  for (const int side : {1, 3, 13, 30})
    EXPECT_THAT(pixels_seen(scene, square_view(side)), ElementsAre(side * side));
}

TEST(Truth, SkipsBackFacesUnlessDoubleSided) {
  for (const bool double_sided : {false, true}) {
    Scene scene;
    add_object(scene, unit_square({.double_sided = double_sided}),
               over_pixels({0, 0, 16, 16}, 2)
                   .rotate(Eigen::AngleAxisd(std::numbers::pi, Eigen::Vector3d::UnitY())));
    add_wall(scene, kEverything, 5);
    EXPECT_THAT(pixels_seen(scene),
                ElementsAre(double_sided ? 256 : 0, double_sided ? 4096 - 256 : 4096));
  }
}

TEST(Truth, KeepsTheFrontOfAMirroredObjectAndInAMirroredView) {
  Scene scene;
  add_object(scene, unit_square(), over_pixels({0, 0, 8, 8}, 2).scale(Eigen::Vector3d(-1, 1, 1)));
  add_object(scene, unit_square(), over_pixels({8, 0, 16, 8}, 2).scale(Eigen::Vector3d(1, 1, -1)));
  EXPECT_THAT(pixels_seen(scene), ElementsAre(64, 0));
  View upside_down = square_view();
  upside_down.axes(1, 1) = -1;
  EXPECT_THAT(pixels_seen(scene, upside_down), ElementsAre(64, 0));
}

TEST(Truth, SeesAFlattenedObject) {
  Scene scene;
  add_object(scene, testing::unit_cube(),
             over_pixels({0, 0, 8, 8}, 2).scale(Eigen::Vector3d(1, 1, 0)));
  add_object(scene, testing::unit_cube(), over_pixels({8, 0, 16, 8}, 2).scale(0.0));
  EXPECT_THAT(pixels_seen(scene), ElementsAre(64, 0));
}

TEST(Truth, SeesThroughHoles) {
  Material fence{.opacity = Opacity::masked, .has_holes = true};
  fence.mask = {.image = std::make_shared<raster::AlphaImage>(raster::AlphaImage{2, 1, {0, 255}}),
                .wrap_u = raster::Wrap::clamp,
                .cutoff = 0.75F};
  Scene scene;
  add_wall(scene, {0, 0, 64, 64}, 2, fence);
  add_wall(scene, kEverything, 5);
  // Alpha rises from 0 at column 16 to 1 at column 48.
  EXPECT_THAT(pixels_seen(scene), ElementsAre(24 * 64, 40 * 64));
}

TEST(Truth, SeesBlendedSurfacesWhichHideNothing) {
  const Material glass{.opacity = Opacity::blended, .double_sided = true};
  Scene scene;
  Mesh block = testing::unit_cube();
  block.material = glass;
  add_object(scene, block, over_pixels({24, 24, 40, 40}, 2).translate(-Eigen::Vector3d::UnitZ()));
  add_wall(scene, {0, 0, 10, 10}, 5, glass);  // In the plane of the wall.
  add_wall(scene, {0, 0, 40, 64}, 9, glass);
  add_wall(scene, {-9, -9, 36, 73}, 5);
  add_wall(scene, {0, 0, 10, 10}, 20);
  EXPECT_THAT(pixels_seen(scene), ElementsAre(256, 100, 4 * 64, 36 * 64, 0));
}

TEST(Truth, ClipsAtNearAndFarPlanesNotSpheres) {
  Scene scene;
  add_wall(scene, kEverything, 0.099);
  add_wall(scene, {0, 0, 8, 8}, 0.101);
  add_wall(scene, {56, 56, 64, 64}, 9.9);
  add_wall(scene, kEverything, 10.1);
  View view = square_view();
  view.far = 10;
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(0, 64, 64, 0));
}

TEST(Truth, HoldsItsPrecisionFarFromTheOrigin) {
  const Eigen::Vector3d far_away(1e7 + 0.3, -3e8, 5e6);
  Scene scene;
  add_wall(scene, {0, 0, 41.4, 64}, 2);
  add_wall(scene, {41, 0, 43, 10}, 20);
  for (Node& node : scene.nodes) node.local.pretranslate(far_away);
  View view = square_view();
  view.eye = far_away;
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(41 * 64, 20));
}

TEST(Truth, HoldsItsPrecisionForAMeshModelledFarFromItsOrigin) {
  Mesh mesh = unit_square();
  for (Eigen::Vector3f& position : mesh.positions) position += Eigen::Vector3f(1e7, 0, -4);
  Scene scene;
  add_object(scene, mesh, Transform::Identity());
  View view = square_view();
  view.eye.x() = 1e7 - 3.5;  // So the square spans columns 52 to 68.
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(12 * 16));
}

TEST(Truth, FollowsOrthographicOffCentreAndJitteredViews) {
  Scene scene;
  add_object(scene, unit_square(), Transform(Eigen::Translation3d(4, 0, -50)));
  View view = square_view();
  view.orthographic = true;
  view.far = 100;
  view.window = {Eigen::Vector2d(-4, -4), Eigen::Vector2d(4, 4)};
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(8 * 16));
  view.jitter = {-0.75, 0};
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(9 * 16));
  view.window.translate(Eigen::Vector2d(2, 0));
  EXPECT_THAT(pixels_seen(scene, view), ElementsAre(16 * 16));
}

TEST(Truth, TracesTheStandardSamplePositions) {
  Scene scene;
  add_wall(scene, {5, 5, 5.3, 6}, 2);  // The left 0.3 of one pixel.
  View view = square_view();
  for (const auto& [samples, seen] : {std::pair{1, 0}, {2, 1}, {4, 1}, {8, 2}}) {
    view.samples = samples;
    EXPECT_THAT(pixels_seen(scene, view), ElementsAre(seen)) << samples;
  }
}

TEST(Truth, CountsClustersApart) {
  Mesh mesh = unit_square();
  mesh.cluster_starts = {0, 1};
  Scene scene;
  add_object(scene, mesh, over_pixels({0, 0, 8, 4}, 2));
  EXPECT_THAT(pixels_seen(scene), ElementsAre(16, 16));
}

TEST(Truth, DoesNotSeeProxies) {
  Scene scene;
  add_wall(scene, kEverything, 2);
  add_wall(scene, kEverything, 5);
  scene.nodes[0].roles.proxy = true;
  const Stage stage(scene);
  RayScene rays(stage.pose());
  Truth truth;
  truth.trace(rays, stage.items(), square_view());
  EXPECT_EQ(truth.pixels(0), 0U);
  EXPECT_EQ(truth.pixels(1), 4096U);
}

}  // namespace
}  // namespace cull
