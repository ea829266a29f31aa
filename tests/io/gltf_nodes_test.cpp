#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

class GltfNodes : public GltfTest {
 protected:
  /// An animation of one channel, with keys at 0 and 2 seconds.
  void animate(const char* target, const std::string& type, const std::vector<float>& values) {
    const Json sampler{{"input", add_accessor<float>("SCALAR", {0, 2})},
                       {"output", add_accessor(type, values)}};
    const Json channel{{"sampler", 0}, {"target", Json::parse(target)}};
    add("animations", {{"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}});
  }

  void animate_pointer(const std::string& pointer, const std::vector<float>& values = {0, 1}) {
    animate(R"({"path": "pointer"})", "SCALAR", values);
    json["animations"].back()["channels"][0]["target"]["extensions"]["KHR_animation_pointer"] = {
        {"pointer", pointer}};
  }
};

TEST_F(GltfNodes, NumbersObjectsByInstanceThenPrimitive) {
  json["meshes"][0]["primitives"].push_back(Json(primitive()));
  node()["translation"] = {0, 0, 5};
  node()["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", add_accessor<float>("VEC3", {0, 0, 0, 10, 0, 0})},
      {"ROTATION", add_accessor<int16_t>("VEC4", {0, 0, 0, 32767, 0, 0, 23170, 23170}, true)},
      {"SCALE", add_accessor<float>("VEC3", {1, 1, 1, -2, 1, 1})}};
  const Scene scene = load();
  ASSERT_EQ(scene.objects.size(), 4);
  EXPECT_EQ(scene.objects[1].primitive, 1);
  EXPECT_EQ(scene.objects[2].instance, 1);
  EXPECT_THAT(world_vertex(Pose(scene), 2, 1), is_at(10, -2, 5));
}

TEST_F(GltfNodes, RolesAreInheritedAndCanBeWithdrawn) {
  json["nodes"] = Json::parse(R"([
    {"children": [1, 2], "extras": {"occluder": 1, "cullcheck": {"mover": true}}},
    {"extras": {"occluder": 0.0, "never_cull": true}}, {"extras": "anything"}])");
  const Scene scene = load();
  EXPECT_EQ(scene.nodes[1].roles, (Roles{.mover = true, .never_cull = true}));
  EXPECT_EQ(scene.nodes[2].roles, (Roles{.occluder = true, .mover = true}));
  node()["extras"]["cullcheck"]["protal"] = true;
  EXPECT_THAT(load().warnings, ::testing::ElementsAre(HasSubstr("no key 'protal'")));
  node()["extras"]["proxy"] = "yes";
  EXPECT_THAT(refusal(), HasSubstr("nodes[0].extras.proxy: must be true or false"));
}

TEST_F(GltfNodes, ACoarserLevelStandsInForTheFinest) {
  json["nodes"] = Json::parse(R"([
    {"children": [2], "translation": [0, 0, -100]}, {"mesh": 0, "translation": [3, 0, 0]},
    {"mesh": 0, "extensions": {"MSFT_lod": {"ids": [1]}},
     "extras": {"MSFT_screencoverage": [0.5], "occluder": true}},
    {"mesh": 0, "name": "in no scene"}])");
  const Scene scene = load();
  ASSERT_EQ(scene.objects.size(), 2);
  EXPECT_TRUE(scene.nodes[1].roles.occluder);
  Pose pose(scene);
  EXPECT_FALSE(pose.is_present(0));
  pose.choose_detail({});
  EXPECT_TRUE(pose.is_present(0));
  EXPECT_FALSE(pose.is_present(1));
  EXPECT_THAT(world_vertex(pose, 0, 0), is_at(3, 0, -100));
}

TEST_F(GltfNodes, WarnsOfAFileWithoutAScene) {
  json.erase("scenes");
  EXPECT_TRUE(load().objects.empty());
  EXPECT_THAT(load().warnings, ElementsAre(HasSubstr("defines no scene")));
}

TEST_F(GltfNodes, ReadsCameras) {
  json.update(Json::parse(R"({"nodes": [{"camera": 1, "children": [1]}, {"camera": 0}], "cameras": [
    {"type": "orthographic", "orthographic": {"xmag": 4, "ymag": 3, "znear": 1, "zfar": 9}},
    {"type": "perspective", "perspective": {"yfov": 1.5707963268, "znear": 0.5}}]})"));
  const Scene scene = load();
  ASSERT_EQ(scene.cameras.size(), 2);
  EXPECT_NEAR(scene.cameras[0].lens.fov_degrees, 90, 1e-6);
  EXPECT_EQ(scene.cameras[0].lens.near, 0.5);
  EXPECT_EQ(scene.cameras[0].lens.far, INFINITY);
  EXPECT_TRUE(scene.cameras[1].lens.orthographic);
  EXPECT_EQ(scene.cameras[1].lens.ortho_height, 6);
  EXPECT_EQ(scene.cameras[1].lens.far, 9);
}

TEST_F(GltfNodes, PlaysAnimationsTogetherButNotAlternativeClips) {
  animate(R"({"node": 0, "path": "translation"})", "VEC3", {0, 0, 0, 0, 0, 8});
  animate(R"({"node": 0, "path": "translation"})", "VEC3", {0, 0, 0, 99, 0, 0});
  animate(R"({"node": 0, "path": "scale"})", "VEC3", {1, 1, 1, 5, 1, 1});
  const Scene scene = load();
  Pose pose(scene);
  pose.set_time(1);
  EXPECT_THAT(world_vertex(pose, 0, 1), is_at(3, 0, 4));
  EXPECT_EQ(scene.duration(), 2);
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("1 of 3 animations are not played")));
}

TEST_F(GltfNodes, NodeWeightsOverrideTheMeshes) {
  primitive()["targets"] = Json::parse(R"([{"POSITION": 0}, {}])");
  json["meshes"][0]["weights"] = {1, 1};
  const Scene by_mesh = load();
  EXPECT_THAT(world_vertex(Pose(by_mesh), 0, 1), is_at(2, 0, 0));
  node()["weights"] = {3, 1};
  const Scene by_node = load();
  EXPECT_THAT(world_vertex(Pose(by_node), 0, 1), is_at(4, 0, 0));
}

TEST_F(GltfNodes, FollowsIgnoresOrRefusesAnAnimationPointer) {
  json["materials"] = Json::parse(R"([{}, {"alphaMode": "MASK"}])");
  node()["extensions"]["KHR_node_visibility"]["visible"] = false;
  animate_pointer("/nodes/0/extensions/KHR_node_visibility/visible");
  animate_pointer("/materials/0/pbrMetallicRoughness/baseColorFactor");
  const Scene scene = load();
  Pose pose(scene);
  EXPECT_FALSE(pose.is_present(0));
  pose.set_time(2);
  EXPECT_TRUE(pose.is_present(0));

  for (const std::string pointer : {"/materials/1/alphaCutoff", "/cameras/0/perspective/yfov"}) {
    json.erase("animations");
    animate_pointer(pointer);
    EXPECT_THAT(refusal(), HasSubstr("animating " + pointer + " is not supported"));
  }
}

TEST_F(GltfNodes, NamesABrokenHierarchy) {
  const std::pair<const char*, const char*> cases[] = {
      {R"([{"children": [1]}, {"children": [0]}])", "the nodes form a cycle"},
      {R"([{"children": [2]}, {"children": [2]}, {}])", "node 2 is already a child of node 0"},
      {R"([{"children": [7]}])", "nodes[0].children[0]: nodes[7] does not exist"},
      {R"([{"mesh": -1}])", "nodes[0].mesh: must be a whole number"},
      {R"([{"scale": [1, 1]}])", "nodes[0].scale: must hold 3 numbers, not 2"},
      {R"([{"rotation": [0, 0, 0, 0]}])", "nodes[0].rotation: a quaternion of length 0"},
      {R"([{"matrix": [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}])", "stored by columns"}};
  for (const auto& [nodes, message] : cases) {
    json["nodes"] = Json::parse(nodes);
    EXPECT_THAT(refusal(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace cull::testing
