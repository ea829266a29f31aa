#include "libcull/scene/validate.h"

#include <cmath>
#include <functional>

#include "tests/scene/sample_scenes.h"

namespace cull::testing {
namespace {

void expect_invalid(const std::string& message, const std::function<void(Scene&)>& damage) {
  Scene scene = scene_of_triangles(2);
  scene.nodes[0].name = "door";
  damage(scene);
  EXPECT_THAT(refusal_of([&] { validate(scene); }), ::testing::HasSubstr(message));
}

TEST(Validate, AcceptsSingularTransformsAndTrianglesWithoutArea) {
  Scene scene = scene_of_triangles(1);
  scene.nodes[0].local.linear().setZero();
  scene.meshes[0].triangles.push_back({1, 1, 1});
  EXPECT_NO_THROW(validate(scene));
}

TEST(Validate, NamesABadVertex) {
  for (const float wrong : {NAN, INFINITY, -1e16F}) {
    expect_invalid("mesh 0 (primitive 0 of node 0 \"door\"): the position of vertex 2 is NaN",
                   [&](Scene& scene) { scene.meshes[0].positions[2].y() = wrong; });
  }
  expect_invalid("triangle 0 uses vertex 3, but there are 3",
                 [](Scene& scene) { scene.meshes[0].triangles[0][1] = 3; });
}

TEST(Validate, NamesABadMesh) {
  expect_invalid("no triangles", [](Scene& scene) { scene.meshes[0].triangles.clear(); });
  expect_invalid("0 mask coordinates were given for 3 vertices", [](Scene& scene) {
    scene.meshes[0].material = {.opacity = Opacity::masked, .has_holes = true};
  });
  expect_invalid("must have holes",
                 [](Scene& scene) { scene.meshes[0].material.opacity = Opacity::masked; });
  for (const std::vector<uint32_t>& starts : {std::vector<uint32_t>{}, {1}, {0, 0}, {0, 1}}) {
    expect_invalid("cluster starts",
                   [&](Scene& scene) { scene.meshes[0].cluster_starts = starts; });
  }
}

TEST(Validate, NamesABadNode) {
  expect_invalid("node 0 \"door\": its transform is NaN",
                 [](Scene& scene) { scene.nodes[0].local(1, 1) = NAN; });
  expect_invalid("node 1: its transform", [](Scene& scene) {
    scene.nodes[1].parent = 0;
    for (Node& node : scene.nodes) node.local.scale(1e9);
  });
  expect_invalid("instance 0: a coordinate in the world", [](Scene& scene) {
    scene.nodes[0].local.scale(1e9);
    scene.meshes[0].positions[0].x() = 1e9F;
  });
  expect_invalid("is its own ancestor", [](Scene& scene) {
    scene.nodes[0].parent = 1;
    scene.nodes[1].parent = 0;
  });
  expect_invalid("its parent 2 does not exist", [](Scene& scene) { scene.nodes[0].parent = 2; });
}

TEST(Validate, NamesADanglingIndex) {
  expect_invalid("node 5 does not exist", [](Scene& scene) { scene.objects[0].node = 5; });
  expect_invalid("mesh 1 does not exist", [](Scene& scene) { scene.objects[0].mesh = 1; });
  expect_invalid("camera's node 2", [](Scene& scene) { scene.cameras = {{.node = 2}}; });
  expect_invalid("instance 1 does not exist", [](Scene& scene) {
    scene.nodes[0].instances.resize(1);
    scene.objects[0].instance = 1;
  });
  expect_invalid("joint 1 does not exist", [](Scene& scene) {
    scene.skins = {{{.node = 1}}};
    scene.nodes[0].skin = 0;
    scene.meshes[0].influences.assign(3, {1, 1});
  });
}

TEST(Validate, NamesABadAnimation) {
  expect_invalid("rotation animation has 6 numbers for 2 keys",
                 [](Scene& scene) { scene.motions = {{.rotation = slide_to({1, 1, 1})}}; });
  expect_invalid("go backwards", [](Scene& scene) {
    scene.motions = {{.visibility = {.times = {1, 0}, .values = {0, 1}}}};
  });
}

}  // namespace
}  // namespace cull::testing
