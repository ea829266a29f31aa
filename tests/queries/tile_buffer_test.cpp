// The buffer against the rasterizer, sample by sample.
#include "libcull/methods/software/tile_buffer.h"

#include <gtest/gtest.h>

#include "libcull/analysis/stage.h"
#include "libcull/methods/software/pieces.h"
#include "raster/rasterizer.h"
#include "tests/culling/kernel_inputs.h"
#include "tests/support/small_scenes.h"

namespace cull::software {
namespace {

using testing::RandomNumbers;

/// A crumpled or flat sheet, from specks to far past the guard band and through the near plane.
Scene random_sheet(RandomNumbers& random, const View& view) {
  const int side = random.whole(2, 7);
  const double crumple = random.pick({0.0, 0.0, 0.05, 0.6});
  Mesh mesh;
  mesh.material.double_sided = random.one_in(2);
  for (int i = 0; i < side * side; ++i) {
    const int row = i / side;
    const Eigen::Vector3d flat(i % side - side / 2.0, row - side / 2.0, 0);
    mesh.positions.emplace_back((flat + crumple * testing::random_vector(random)).cast<float>());
    if (i % side == 0 || row == 0) continue;
    const auto at = static_cast<uint32_t>(i);
    mesh.triangles.push_back({at - side - 1, at - side, at});
    mesh.triangles.push_back({at - side - 1, at, at - 1});
  }
  Transform transform = Transform::Identity();
  transform.translate(view.axes * Eigen::Vector3d(0, 0, -random.pick({0.5, 4.0, 16.0})));
  // Square to the view, edges pass exactly through samples.
  transform.rotate(random.one_in(3) ? view.axes : testing::random_rotation(random));
  transform.scale(random.pick({0.125, 0.5, 1.0, 4.0, 300.0}));
  Scene scene;
  testing::add_object(scene, mesh, transform);
  return scene;
}

TEST(TileBuffer, CoversJustTheRasterizersSamplesAndIsNeverNearer) {
  int covered = 0;
  int close = 0;
  for (uint32_t seed = 0; seed < 300; ++seed) {
    RandomNumbers random(seed);
    View view = testing::random_view(random, 150);
    if (seed % 10 == 0) view.size = {8192, 3};
    if (seed % 3 == 0) view = testing::square_view(128);
    const Scene scene = random_sheet(random, view);
    const Stage stage(scene);
    const FrameView frame = stage.through(view);
    raster::Target drawn(viewport_of(view));
    const raster::Draw draw = frame.draw_of(0);
    raster::Rasterizer().draw({&draw, 1}, raster::Load::clear, drawn);

    const Pieces pieces(frame.pose.shape(0));
    const PlacedPieces placed(frame, pieces, 0);
    TileBuffer buffer(seed % 2 == 0 ? best_instruction_set() : InstructionSet::scalar);
    buffer.clear(viewport_of(view));
    for (uint32_t piece = 0; piece < placed.count(); ++piece) buffer.draw(placed.draw_of(piece));
    buffer.summarize();

    int wrong = 0;
    for (int16_t y = 0; y < static_cast<int16_t>(view.size.height); ++y) {
      for (int16_t x = 0; x < static_cast<int16_t>(view.size.width); ++x) {
        float farthest = 1;
        for (int i = 0; i < view.samples; ++i) farthest = std::min(farthest, drawn.depth(x, y, i));
        if (buffer.hides({x, y, x, y, farthest * (1 + 1e-6F)})) ++wrong;
        covered += farthest > 0 ? 1 : 0;
        close += farthest > 0 && buffer.hides({x, y, x, y, farthest / 4}) ? 1 : 0;
      }
    }
    ASSERT_EQ(wrong, 0) << "seed " << seed;
  }
  EXPECT_GT(covered, 500'000);
  EXPECT_GT(close, 0.97 * covered);
}

TEST(TileBuffer, LeavesNoCrackBetweenTrianglesOrBetweenMeshes) {
  for (uint32_t seed = 0; seed < 100; ++seed) {
    RandomNumbers random(seed);
    const View view = testing::square_view(random.whole(1, 700));
    Transform turned = Transform::Identity();
    turned.translate(Eigen::Vector3d(0, 0, -4));
    turned.rotate(
        Eigen::AngleAxisd(seed % 4 == 0 ? 0 : random.real(0, 7), Eigen::Vector3d::UnitZ()));
    Scene scene;
    for (int quarter = 0; quarter < 4; ++quarter) {
      Mesh mesh = testing::unit_square();
      for (Eigen::Vector3f& position : mesh.positions) {
        position = 4 * (position + Eigen::Vector3f(quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1, 0));
      }
      testing::add_object(scene, mesh, turned);
    }
    const Stage stage(scene);
    const FrameView frame = stage.through(view);
    TileBuffer buffer(seed % 2 == 0 ? best_instruction_set() : InstructionSet::scalar);
    buffer.clear(viewport_of(view));
    for (uint32_t item = 0; item < 4; ++item) {
      const Pieces pieces(frame.pose.shape(item));
      buffer.draw(PlacedPieces(frame, pieces, item).draw_of(0));
    }
    const auto last = static_cast<int16_t>(view.size.width - 1);
    const auto depth = static_cast<float>(view.near / 4.001);
    EXPECT_TRUE(buffer.hides({0, 0, last, last, depth})) << "seed " << seed;
  }
}

}  // namespace
}  // namespace cull::software
