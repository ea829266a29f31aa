#include "libcull/analysis/automatic_walk.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "datasets/generators/solids.h"
#include "libcull/io/path_csv.h"
#include "libcull/io/scene_file.h"
#include "libcull/scene/timeline.h"
#include "libcull/truth/truth.h"
#include "tests/support/test_files.h"

namespace cull {
namespace {

using Eigen::AlignedBox3d;
using Eigen::Vector3d;

void add_walk_mesh(Scene& scene, Mesh mesh, const Transform& transform = Transform::Identity()) {
  const auto index = static_cast<uint32_t>(scene.objects.size());
  scene.meshes.push_back(std::move(mesh));
  scene.nodes.push_back({.local = transform});
  scene.objects.push_back({.node = index, .mesh = index});
}

Scene scene_of_solids(const std::vector<AlignedBox3d>& solids, bool double_sided = false,
                      const Transform& transform = Transform::Identity()) {
  Scene scene;
  for (const AlignedBox3d& solid : solids) {
    Mesh mesh;
    mesh.material.double_sided = double_sided;
    generators::add_box(mesh, solid.min().cast<float>(), solid.max().cast<float>());
    add_walk_mesh(scene, std::move(mesh), transform);
  }
  return scene;
}

/// A roofed hall, 40 by 40 and 3 high, with blocks that are roomy inside and crates between them.
std::vector<AlignedBox3d> hall_solids() {
  std::vector<AlignedBox3d> solids{{Vector3d(0, -1, 0), Vector3d(40, 0, 40)},
                                   {Vector3d(0, 3, 0), Vector3d(40, 4, 40)}};
  for (int x = 2; x < 40; x += 10) {
    for (int z = 2; z < 40; z += 10) {
      solids.emplace_back(Vector3d(x, -0.5, z), Vector3d(x + 6, 3.5, z + 6));
      solids.emplace_back(Vector3d(x + 6.5, 0, z), Vector3d(x + 7.5, 2, z + 1));
      solids.emplace_back(Vector3d(x, 0, z + 6.5), Vector3d(x + 1, 2, z + 7.5));
    }
  }
  return solids;
}

std::vector<Moment> moments_along(const Scene& scene, const Path& walk, int64_t frames) {
  const Timeline timeline(scene, walk, {.frames = frames});
  std::vector<Moment> moments(frames);
  for (int64_t frame = 0; frame < frames; ++frame) moments[frame] = timeline.at(frame);
  return moments;
}

/// By plain geometry, so as not to take the walk's own rays at their word.
bool leg_crosses_triangle(const Pose& pose, const Vector3d& from, const Vector3d& to) {
  const AlignedBox3d leg = AlignedBox3d(from).extend(to);
  for (uint32_t object = 0; object < pose.scene().objects.size(); ++object) {
    const Shape& shape = pose.shape(object);
    if (!box_around(pose.transform(object), shape.bounds).intersects(leg)) continue;
    if (shape.mesh->material.has_holes) continue;
    for (const Triangle& triangle : shape.mesh->triangles) {
      const auto corner = [&](int i) -> Vector3d {
        return pose.transform(object) * shape.positions[triangle[i]].cast<double>();
      };
      Eigen::Matrix3d edges;
      edges << corner(1) - corner(0), corner(2) - corner(0), from - to;
      const Vector3d at = edges.inverse() * (from - corner(0));
      if ((at.array() >= 0).all() && at.x() + at.y() <= 1 && at.z() <= 1) return true;
    }
  }
  return false;
}

struct WalkSights {
  size_t visible = 0;
  size_t hidden = 0;  ///< Of the objects whose middle is in the image.
};

/// Every row sees something and no leg crosses a surface. Returns the sums over the rows.
WalkSights expect_sound_walk(const Scene& scene, const Path& walk) {
  const std::vector<Shot>& shots = walk.at(0).shots;
  EXPECT_GE(shots.size(), 6);
  EXPECT_LE(shots.size(), 80);
  Pose pose(scene);
  RayScene rays(pose);
  const Items items(scene);
  Truth truth;
  WalkSights sights;
  for (size_t row = 0; row < shots.size(); ++row) {
    pose.set_time(shots[row].time);
    if (row > 0 && !shots[row].cut) {
      EXPECT_FALSE(leg_crosses_triangle(pose, shots[row - 1].eye, shots[row].eye)) << row;
    }
    const View view = make_view(shots[row], {.size = {160, 90}});
    truth.trace(rays, items, view);
    const size_t visible_before = sights.visible;
    for (uint32_t object = 0; object < scene.objects.size(); ++object) {
      const Vector3d middle =
          box_around(pose.transform(object), pose.shape(object).bounds).center();
      const Vector3d local = view.axes.transpose() * (middle - view.eye);
      if (truth.is_visible(object)) {
        ++sights.visible;
      } else if (local.z() < 0 && view.window.contains(local.head<2>() / -local.z())) {
        ++sights.hidden;
      }
    }
    EXPECT_GT(sights.visible, visible_before) << row;
  }
  return sights;
}

TEST(AutomaticWalk, WalksAnInteriorAtEyeHeightInAnyUnitAndPlace) {
  const std::vector<AlignedBox3d> solids = hall_solids();
  const Eigen::AngleAxisd y_to_z(EIGEN_PI / 2, Vector3d::UnitX());
  for (const auto& [up, double_sided, placed] :
       {std::tuple{UpAxis::y, false, Transform::Identity()},
        {UpAxis::y, true, Transform(Eigen::Scaling(1e-3))},
        {UpAxis::z, false, Transform(y_to_z * Eigen::Scaling(1e3))},
        {UpAxis::y, true, Transform(Eigen::Translation3d(3e7, 1e5, -2e7))}}) {
    const Scene scene = scene_of_solids(solids, double_sided, placed);
    const Path walk = automatic_walk(scene, up);
    EXPECT_GT(expect_sound_walk(scene, walk).hidden, 100);
    for (const Moment& moment : moments_along(scene, walk, 400)) {
      const View& view = moment.views[0];
      const Vector3d eye = placed.inverse() * view.eye;
      ASSERT_GT(eye.y(), 1.2);
      ASSERT_LT(eye.y(), 2);
      const double near = view.near / placed.linear().col(0).norm();
      for (const AlignedBox3d& solid : solids) ASSERT_GT(solid.exteriorDistance(eye), near);
    }
  }
}

TEST(AutomaticWalk, IsTheSameEachTime) {
  const Scene scene = scene_of_solids(hall_solids());
  EXPECT_EQ(format_path(automatic_walk(scene, UpAxis::y)),
            format_path(automatic_walk(scene, UpAxis::y)));
}

TEST(AutomaticWalk, CirclesASingleObjectFromOutside) {
  const AlignedBox3d solid(Vector3d(5, 5, 5), Vector3d(5.01, 5.01, 5.01));
  for (const bool double_sided : {false, true}) {
    const Scene scene = scene_of_solids({solid}, double_sided);
    const Path walk = automatic_walk(scene, UpAxis::y);
    expect_sound_walk(scene, walk);
    for (const Moment& moment : moments_along(scene, walk, 100)) {
      ASSERT_GT(solid.exteriorDistance(moment.views[0].eye), moment.views[0].near);
    }
  }
}

TEST(AutomaticWalk, FacesASingleSidedSheetWhicheverWayItTurns) {
  for (int side = 0; side < 6; ++side) {
    SCOPED_TRACE(side);
    const Vector3d normal = Vector3d::Unit(side / 2) * (side % 2 == 0 ? 1 : -1);
    Scene scene;
    add_walk_mesh(scene, {{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}},
                  Transform(Eigen::Quaterniond::FromTwoVectors(Vector3d::UnitZ(), normal)));
    expect_sound_walk(scene, automatic_walk(scene, UpAxis::y));
  }
}

TEST(AutomaticWalk, GetsBehindAWallThatDwarfsWhatItHides) {
  const Scene scene = scene_of_solids(
      {{Vector3d(-20, -20, 0), Vector3d(20, 20, 0.1)}, {Vector3d(0, 0, -9), Vector3d(1, 1, -8)}});
  const Path walk = automatic_walk(scene, UpAxis::y);
  expect_sound_walk(scene, walk);
  EXPECT_TRUE(
      std::ranges::any_of(walk[0].shots, [](const Shot& shot) { return shot.eye.z() > 1; }));
}

TEST(AutomaticWalk, SpansTheAnimationAndKeepsOutOfItsWay) {
  std::vector<AlignedBox3d> solids = hall_solids();
  solids.emplace_back(Vector3d(0, 10, 0), Vector3d(25, 13, 40));
  Scene scene = scene_of_solids(solids);
  scene.motions.push_back({.node = static_cast<uint32_t>(solids.size() - 1),
                           .translation = {.times = {0, 7}, .values = {0, 0, 0, 0, -10, 0}}});
  const std::vector<Moment> moments = moments_along(scene, automatic_walk(scene, UpAxis::y), 400);
  EXPECT_EQ(moments.front().time, 0);
  EXPECT_EQ(moments.back().time, 7);
  const AlignedBox3d swept(Vector3d(0, 0, 0), Vector3d(25, 13, 40));
  for (const Moment& moment : moments) ASSERT_FALSE(swept.contains(moment.views[0].eye));
}

TEST(AutomaticWalk, LooksAtGlassButDoesNotWalkThroughIt) {
  std::vector<AlignedBox3d> solids = hall_solids();
  const size_t first_pane = solids.size();
  for (int x = 0; x < 40; ++x) solids.emplace_back(Vector3d(x, -9, 0), Vector3d(x + 0.01, 9, 40));
  Scene panes = scene_of_solids(solids);
  for (size_t pane = first_pane; pane < solids.size(); ++pane) {
    panes.meshes[pane].material.opacity = Opacity::blended;
  }
  expect_sound_walk(panes, automatic_walk(panes, UpAxis::y));

  Scene vase = scene_of_solids({{Vector3d(0, 0, 0), Vector3d(1, 2, 1)}});
  vase.meshes[0].material.opacity = Opacity::blended;
  expect_sound_walk(vase, automatic_walk(vase, UpAxis::y));
}

TEST(AutomaticWalk, ComesCloseInASparseScene) {
  std::vector<AlignedBox3d> specks;
  for (const double x : {0.0, 1e4, 3e4})
    specks.emplace_back(Vector3d(x, 0, 0), Vector3d(x + 1, 1, 1));
  const Path walk = automatic_walk(scene_of_solids(specks), UpAxis::y);
  EXPECT_TRUE(std::ranges::any_of(
      walk[0].shots, [&](const Shot& shot) { return specks[1].exteriorDistance(shot.eye) < 10; }));
}

TEST(AutomaticWalk, FindsAnObjectThatAppearsLater) {
  Scene scene = scene_of_solids({{Vector3d(0, 0, 0), Vector3d(1, 1, 1)}});
  scene.motions.push_back({.scale = {.times = {0, 1}, .values = {0, 0, 0, 1, 1, 1}}});
  const Path walk = automatic_walk(scene, UpAxis::y);
  EXPECT_TRUE(walk[0].shots.back().target.isApprox(Vector3d(0.5, 0.5, 0.5)));
}

TEST(AutomaticWalk, RefusesAnEmptyScene) {
  EXPECT_THROW(automatic_walk(Scene(), UpAxis::y), InputError);
}

TEST(AutomaticWalk, SeesVisibleAndHiddenObjectsInTheReferenceScenes) {
  SKIP_WITHOUT_DATA();
  for (const char* name : {"auster/auster.obj", "city/scene.gltf", "dungeon.glb", "duplex.glb",
                           "oaks/scene.gltf", "tokyo.glb"}) {
    SCOPED_TRACE(name);
    const Scene scene = load_scene_file(testing::data_folder() / "scenes" / name);
    const Path walk = automatic_walk(scene, UpAxis::y);
    const WalkSights sights = expect_sound_walk(scene, walk);
    EXPECT_GT(sights.visible, 10 * walk[0].shots.size());
    EXPECT_GT(sights.hidden, 10 * walk[0].shots.size());
  }
}

}  // namespace
}  // namespace cull
