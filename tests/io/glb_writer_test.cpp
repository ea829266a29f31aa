#include "libcull/io/glb_writer.h"

#include "datasets/named_scene.h"
#include "tests/io/gltf_fixture.h"

namespace cull::testing {
namespace {

auto identity_of(const Scene& scene, uint32_t id) {
  const Object& object = scene.objects[id];
  const Material& material = scene.meshes[object.mesh].material;
  const raster::AlphaMask& mask = material.mask;
  return std::tuple(object.node, object.instance, scene.name_of(id), scene.nodes[object.node].roles,
                    material.opacity, material.double_sided, material.has_holes, mask.cutoff,
                    mask.factor, mask.wrap_u, mask.wrap_v,
                    mask.image ? mask.image->texels : std::vector<uint8_t>());
}

/// Each corner's place in the world and in the mask; nothing for an absent object.
std::vector<double> corners_drawn(const Pose& pose, uint32_t id) {
  std::vector<double> numbers;
  if (!pose.is_present(id)) return numbers;
  const Mesh& mesh = *pose.shape(id).mesh;
  for (const Triangle& triangle : mesh.triangles) {
    for (const uint32_t vertex : triangle) {
      for (const double number : world_vertex(pose, id, vertex)) numbers.push_back(number);
      if (!mesh.material.has_holes) continue;
      for (const float number : mesh.mask_coordinates[vertex]) numbers.push_back(number);
    }
  }
  return numbers;
}

Scene expect_round_trip(const Scene& scene, const std::string& name) {
  const TempFolder folder;
  (name.ends_with(".glb") ? write_glb : write_gltf)(scene, folder.path() / name);
  Scene loaded = load_scene_file(folder.path() / name);
  EXPECT_EQ(loaded.meshes.size(), scene.meshes.size());
  EXPECT_EQ(loaded.objects.size(), scene.objects.size());
  if (loaded.objects.size() != scene.objects.size()) return loaded;
  Pose before(scene);
  Pose after(loaded);
  for (const double time : {0.3, 1.1}) {
    for (Pose* pose : {&before, &after}) {
      pose->set_time(time);
      pose->choose_detail({.eye = {0, 0, 20 * time}});
    }
    for (uint32_t id = 0; id < scene.objects.size(); ++id) {
      EXPECT_TRUE(identity_of(loaded, id) == identity_of(scene, id)) << "object " << id;
      EXPECT_TRUE(corners_drawn(after, id) == corners_drawn(before, id)) << "object " << id;
    }
  }
  return loaded;
}

Scene scene_with_every_feature() {
  Scene scene = scene_of_triangles(5);
  scene.meshes.resize(4, unit_triangle());
  const auto image = std::make_shared<raster::AlphaImage>(raster::AlphaImage{1, 3, {0, 77, 255}});
  scene.meshes[1].material = {Opacity::blended, true, true, {image, raster::Wrap::clamp}};
  scene.meshes[1].material.mask.cutoff = 0.3F;
  scene.meshes[1].mask_coordinates = {{0, 0, 1}, {2, 0, 0.5F}, {0, 3, 1}};
  scene.meshes[2].material.opacity = Opacity::blended;
  scene.meshes[3].morph_targets = {{{0, 0, 1}, {0, 0, 2}, {0, 0, 3}}};
  scene.meshes[3].influences = {{0, 1}, {1, 1}, {1, 1}};
  scene.objects = {{0, 0, 0, 0}, {0, 1, 0, 1}, {0, 0, 1, 0}, {0, 1, 1, 1},
                   {1, 0, 0, 0}, {2, 0, 0, 2}, {3, 0, 0, 3}, {4, 0, 0, 2}};

  scene.nodes[0] = {.name = "é", .parent = 3, .instances = {{}, {.scale = {-1, 2, 3}}}};
  scene.nodes[0].local.translate(Eigen::Vector3d(1e9 + 0.1, 0, 0));
  scene.nodes[1].roles.proxy = true;
  scene.nodes[3] = {.roles = {.occluder = true}, .skin = 0, .morph_weights = {0.25}};
  scene.nodes[4].visible = false;
  scene.skins = {{{4}, {3, Transform(Eigen::Translation3d(0, 2, 0))}}};
  scene.detail_groups = {{{1, 0.005}, {2, 0}}};
  scene.motions = {{.node = 3,
                    .translation = slide_to({1, 2, 3}),
                    .morph_weights = {.times = {0, 2}, .values = {0, 1}}},
                   {.node = 4, .visibility = {Interpolation::step, {0, 1}, {0, 1}}}};
  scene.cameras = {{1, {.fov_degrees = 45, .near = 2, .far = 50}}};
  return scene;
}

TEST(GlbWriter, KeepsEverythingThatChangesVisibility) {
  for (const char* name : {"a.glb", "a.gltf"}) {
    const Scene loaded = expect_round_trip(scene_with_every_feature(), name);
    ASSERT_EQ(loaded.cameras.size(), 1);
    EXPECT_DOUBLE_EQ(loaded.cameras[0].lens.fov_degrees, 45);
    EXPECT_EQ(loaded.cameras[0].lens.far, 50);
  }
}

TEST(GlbWriter, KeepsGeneratedScenes) {
  for (const std::string_view name : generated_scene_names()) {
    SCOPED_TRACE(name);
    expect_round_trip(open_scene(std::string(name)), "a.glb");
  }
}

TEST(GlbWriter, KeepsLoadedScenes) {
  SKIP_WITHOUT_DATA();
  for (const char* file :
       {"formats/InterpolationTest.glb", "formats/SimpleInstancing.glb", "formats/RiggedSimple.glb",
        "formats/AlphaBlendModeTest.glb", "scenes/tokyo.glb", "scenes/auster/auster.obj"}) {
    SCOPED_TRACE(file);
    expect_round_trip(load_scene_file(data_folder() / file), "a.glb");
  }
}

TEST(GlbWriter, RefusesToRenumberObjectsAndLeavesTheOldFile) {
  Scene scene = scene_of_triangles(2);
  std::swap(scene.objects[0], scene.objects[1]);
  const TempFolder folder;
  const std::filesystem::path file = folder.write("a.glb", "earlier");
  EXPECT_THAT(refusal_of([&] { write_glb(scene, file); }),
              HasSubstr("object 0 would change its id"));
  EXPECT_EQ(contents_of(file), "earlier");
}

}  // namespace
}  // namespace cull::testing
