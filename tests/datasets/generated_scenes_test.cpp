#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "datasets/generators/city.h"
#include "datasets/generators/valley.h"
#include "datasets/named_scene.h"
#include "libcull/scene/error.h"
#include "libcull/scene/validate.h"

namespace cull {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;

size_t instanced_triangles(const Scene& scene) {
  size_t triangles = 0;
  for (const Object& object : scene.objects)
    triangles += scene.meshes[object.mesh].triangles.size();
  return triangles;
}

double sum_of_coordinates(const Scene& scene) {
  double sum = 0;
  for (const Mesh& mesh : scene.meshes) {
    for (const Eigen::Vector3f& point : mesh.positions) sum += point.cast<double>().sum();
  }
  for (const Node& node : scene.nodes) sum += node.local.matrix().sum();
  return sum;
}

std::string kind_of(const Node& node) {
  return node.name.substr(0, node.name.rfind('_'));
}

size_t count_of_kinds(const Scene& scene, const std::set<std::string>& kinds) {
  return std::ranges::count_if(scene.nodes,
                               [&](const Node& node) { return kinds.contains(kind_of(node)); });
}

bool same_content(const Scene& a, const Scene& b) {
  const auto same_mesh = [](const Mesh& x, const Mesh& y) {
    return x.positions == y.positions && x.triangles == y.triangles;
  };
  const auto same_node = [](const Node& x, const Node& y) {
    return x.name == y.name && x.local.matrix() == y.local.matrix();
  };
  return std::ranges::equal(a.meshes, b.meshes, same_mesh) &&
         std::ranges::equal(a.nodes, b.nodes, same_node) &&
         std::ranges::equal(a.objects, b.objects, {}, &Object::mesh, &Object::mesh);
}

TEST(GeneratedCity, HasItsStatedSize) {
  const Scene city = generate_city();
  std::set<uint32_t> meshes_drawn;
  for (const Object& object : city.objects) meshes_drawn.insert(object.mesh);
  EXPECT_EQ(city.objects.size(), 5000);
  EXPECT_GE(meshes_drawn.size(), 100);
  EXPECT_THAT(instanced_triangles(city), AllOf(Ge(2'400'000), Le(2'600'000)));
}

TEST(GeneratedCity, HasExactlyTheObjectsAskedFor) {
  // 1,249 is the most that share the smallest grid, and 1,250 the fewest on the next.
  for (const uint32_t objects : {1000, 1249, 1250, 50'000}) {
    EXPECT_EQ(generate_city({.objects = objects}).objects.size(), objects);
  }
}

TEST(GeneratedCity, RefusesCountsOutOfRange) {
  EXPECT_THROW(generate_city({.objects = 999}), InputError);
  EXPECT_THROW(generate_city({.objects = UINT32_MAX}), InputError);
}

TEST(GeneratedValley, HasExactlyThePropsAskedFor) {
  const std::set<std::string> props{"oak", "pine", "bush", "rock", "fence"};
  EXPECT_EQ(count_of_kinds(generate_valley(), props), 50'000);
  EXPECT_EQ(count_of_kinds(generate_valley({.props = 7}), props), 7);
  EXPECT_THROW(generate_valley({.props = UINT32_MAX}), InputError);
}

TEST(GeneratedScenes, FollowTheirSeed) {
  EXPECT_TRUE(same_content(generate_city({.seed = 7}), generate_city({.seed = 7})));
  EXPECT_FALSE(same_content(generate_city({.seed = 7}), generate_city({.seed = 8})));
  EXPECT_TRUE(same_content(generate_valley({.seed = 7}), generate_valley({.seed = 7})));
  EXPECT_FALSE(same_content(generate_valley({.seed = 7}), generate_valley({.seed = 8})));
}

// Published figures rest on these scenes. This fails if a compiler orders the random draws
// differently, or if a generator changes and the figures need measuring again.
TEST(GeneratedScenes, AreTheSameWithEveryCompiler) {
  // The tolerance allows for maths libraries that round a sine differently.
  EXPECT_NEAR(sum_of_coordinates(generate_city()), 3295356.38, 0.05);
  EXPECT_NEAR(sum_of_coordinates(generate_valley()), 31668654.21, 0.05);
}

TEST(GeneratedScenes, AreValidWithUniqueNamesAndMarkedOccluders) {
  const std::set<std::string> occluders{"building", "tower", "house", "church", "terrain"};
  for (const Scene& scene : {generate_city(), generate_valley()}) {
    EXPECT_NO_THROW(validate(scene));
    std::set<std::string_view> names;
    for (const Node& node : scene.nodes) {
      ASSERT_TRUE(names.insert(node.name).second) << node.name;
      ASSERT_EQ(node.roles.occluder, occluders.contains(kind_of(node))) << node.name;
      ASSERT_GT(node.local.linear().determinant(), 0) << node.name;
    }
  }
}

TEST(GeneratedScenes, OpenByName) {
  EXPECT_THAT(generated_scene_names(), testing::IsSupersetOf({"city", "valley"}));
  EXPECT_TRUE(same_content(open_scene("city"), generate_city()));
  EXPECT_TRUE(same_content(open_scene("valley"), generate_valley()));
  EXPECT_THAT([] { open_scene("absent/city.glb"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("absent/city.glb")));
}

}  // namespace
}  // namespace cull
