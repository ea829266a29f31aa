#include "datasets/generators/street_furniture.h"

#include "datasets/generators/nature.h"
#include "datasets/generators/solids.h"

namespace cull::generators {
namespace {

void add_post(Mesh& mesh, float radius, float height) {
  add_lathe(mesh, Point::Zero(),
            {{2 * radius, 0}, {1.8F * radius, 0.7F}, {radius, 0.9F}, {0.7F * radius, height}}, 8);
}

}  // namespace

Mesh make_lamp(Random& random) {
  Mesh mesh;
  const float height = random.real(4.5, 7);
  add_post(mesh, 0.08F, height);
  if (height < 5.5F) {
    add_lathe(mesh, {0, height, 0},
              {{0.1F, 0}, {0.28F, 0.55F}, {0.36F, 0.58F}, {0.08F, 0.85F}, {0, 1.05F}}, 8);
    return mesh;
  }
  const Point elbow(0, height + 0.6F, 0.7F);
  const Point tip(0, height + 0.7F, random.real(1.5, 2.2));
  add_rod(mesh, {0, height - 0.05F, 0}, elbow, 0.05F, 6);
  add_rod(mesh, elbow, tip, 0.045F, 6);
  add_lathe(mesh, tip, {{0, -0.3F}, {0.3F, -0.18F}, {0.25F, -0.05F}, {0.06F, 0.08F}}, 8);
  return mesh;
}

Mesh make_traffic_signal(Random& random) {
  Mesh mesh;
  const float reach = random.real(3, 4.2);
  add_post(mesh, 0.1F, 5.8F);
  add_rod(mesh, {0, 5.5F, 0}, {0, 5.7F, reach}, 0.06F, 6);
  for (const Point& head : {Point(0.2F, 2.5F, 0), Point(0, 4.8F, reach)}) {
    add_block(mesh, head, {0.3F, 1.05F, 0.36F});
    for (const float y : {0.2F, 0.52F, 0.84F}) {
      add_rod(mesh, head + Point(0, y, 0), head + Point(0.3F, y, 0), 0.12F, 6);
    }
  }
  return mesh;
}

Mesh make_street_sign(Random& random) {
  Mesh mesh;
  const float height = random.real(2.4, 3);
  add_rod(mesh, Point::Zero(), {0, height, 0}, 0.035F, 6);
  add_rod(mesh, {0.03F, height, 0}, {0.05F, height, 0}, 0.35F, random.pick(std::array{3, 8, 16}));
  add_block(mesh, {0.04F, height - 0.7F, 0}, {0.02F, 0.25F, 0.5F});
  return mesh;
}

Mesh make_bench(Random& random) {
  Mesh mesh;
  const float length = random.real(1.5, 2.2);
  for (const float z : {-0.15F, 0.0F, 0.15F})
    add_block(mesh, {0, 0.42F, z}, {length, 0.04F, 0.12F});
  const int back_slats = random.integer(2, 3);
  for (int slat = 0; slat < back_slats; ++slat) {
    add_block(mesh, {0, 0.82F - 0.13F * slat, 0.03F * slat - 0.3F}, {length, 0.1F, 0.04F});
  }
  for (const float x : {0.1F - length / 2, length / 2 - 0.1F}) {
    add_rod(mesh, {x, 0, -0.15F}, {x, 0.9F, -0.34F}, 0.035F, 4);
    add_rod(mesh, {x, 0, 0.2F}, {x, 0.66F, 0.2F}, 0.035F, 4);
    for (const float y : {0.4F, 0.65F}) add_rod(mesh, {x, y, -0.27F}, {x, y, 0.22F}, 0.03F, 4);
  }
  return mesh;
}

Mesh make_planter(Random& random) {
  Mesh mesh;
  const float height = random.real(0.45, 0.8);
  add_lathe(mesh, Point::Zero(),
            {{0.35F, 0}, {0.55F, height}, {0.47F, height}, {0.45F, height - 0.1F}},
            random.pick(std::array{4, 8, 12}));
  add_lump(mesh, {0, height + 0.25F, 0}, {0.45F, random.real(0.4, 0.7), 0.45F}, 8, random);
  return mesh;
}

Mesh make_litter_bin(Random& random) {
  Mesh mesh;
  const float radius = random.real(0.22, 0.32);
  add_lathe(mesh, Point::Zero(),
            {{0.8F * radius, 0}, {radius, 0.9F}, {0.8F * radius, 0.95F}, {0.7F * radius, 0.3F}},
            10);
  return mesh;
}

Mesh make_hydrant(Random& random) {
  Mesh mesh;
  const float neck = random.real(0.55, 0.7);
  add_lathe(mesh, Point::Zero(),
            {{0.17F, 0}, {0.11F, 0.08F}, {0.11F, neck}, {0.15F, neck + 0.03F}, {0, neck + 0.2F}},
            8);
  add_rod(mesh, {-0.2F, neck - 0.15F, 0}, {0.2F, neck - 0.15F, 0}, 0.06F, 6);
  return mesh;
}

Mesh make_bus_shelter(Random& random) {
  Mesh mesh;
  const float length = random.real(2.4, 2.9);
  for (const Point& foot : rectangle(Point::Zero(), length, 1.1F)) {
    add_block(mesh, foot, {0.08F, 2.4F, 0.08F});
  }
  add_block(mesh, {0, 0.3F, -0.55F}, {length, 1.9F, 0.03F});
  add_block(mesh, {length / 2, 0.3F, 0}, {0.12F, 1.9F, 1});
  add_block(mesh, {0, 0.45F, -0.35F}, {length - 0.5F, 0.05F, 0.38F});
  const float x = length / 2 + 0.1F;
  add_extrusion(mesh, {{-x, 2.4F, -0.7F}, {-x, 2.6F, -0.3F}, {-x, 2.6F, 0.3F}, {-x, 2.4F, 0.7F}},
                {2 * x, 0, 0});
  return mesh;
}

Mesh make_fountain(Random& random) {
  Mesh mesh;
  add_lathe(mesh, Point::Zero(), {{6, 0}, {6, 0.7F}, {5.5F, 0.7F}, {5.5F, 0.4F}}, 24);
  const int bowls = random.integer(2, 3);
  for (int bowl = 0; bowl < bowls; ++bowl) {
    const float radius = 2.6F - 0.8F * bowl;
    add_lathe(mesh, {0, 0.3F + 1.5F * bowl, 0},
              {{0.6F, 0}, {0.3F, 1.1F}, {radius, 1.7F}, {radius - 0.2F, 1.7F}, {0, 1.5F}}, 16);
  }
  return mesh;
}

}  // namespace cull::generators
