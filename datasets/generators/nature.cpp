#include "datasets/generators/nature.h"

#include <cmath>
#include <numbers>

namespace cull::generators {
namespace {

void add_trunk(Mesh& mesh, float radius, float height, int sides) {
  add_lathe(mesh, Point::Zero(), {{radius, -0.5F}, {0.6F * radius, height}}, sides);
}

}  // namespace

void add_lump(Mesh& mesh, const Point& centre, const Point& radii, int sides, Random& random) {
  const int bands = sides / 2;
  std::vector<Ring> rings{{Point(0, -1, 0)}};
  for (int band = 1; band < bands; ++band) {
    const double angle = std::numbers::pi * band / bands;
    rings.push_back(circle({0, static_cast<float>(-std::cos(angle)), 0},
                           static_cast<float>(std::sin(angle)), sides));
  }
  rings.push_back({Point(0, 1, 0)});
  // Points move only along their own radius, so the surface cannot fold over.
  for (Ring& ring : rings) {
    for (Point& point : ring) point = centre + random.real(0.8, 1.15) * point.cwiseProduct(radii);
  }
  add_loft(mesh, rings);
}

Mesh make_street_tree(Random& random) {
  Mesh mesh;
  const float fork = random.real(2.8, 3.5);
  add_trunk(mesh, 0.2F, fork, 7);
  Ring clumps = circle({0, fork + 1.5F, 0}, 1.1F, random.integer(3, 5));
  clumps.emplace_back(0, fork + 2.8F, 0);
  for (Point& clump : clumps) {
    clump.y() += random.real(-0.3, 0.5);
    add_rod(mesh, {0, fork - 0.1F, 0}, clump, 0.07F, 4);
    add_lump(mesh, clump, Point::Constant(random.real(0.9, 1.3)), 8, random);
  }
  return mesh;
}

Mesh make_oak(Random& random) {
  Mesh mesh;
  const float radius = random.real(2.2, 3.2);
  add_trunk(mesh, 0.35F, 3.5F, 5);
  add_lump(mesh, {0, 2.4F + radius, 0}, {radius, radius * random.real(0.9, 1.2), radius}, 8,
           random);
  return mesh;
}

Mesh make_pine(Random& random) {
  Mesh mesh;
  const float radius = random.real(1.8, 2.6);
  const float tier = random.real(2.2, 3.2);
  add_trunk(mesh, 0.28F, 2.2F, 4);
  add_lathe(mesh, {0, 2, 0},
            {{radius, 0},
             {0.4F * radius, tier},
             {0.75F * radius, tier},
             {0.25F * radius, 2 * tier},
             {0.5F * radius, 2 * tier},
             {0, 3.3F * tier}},
            6);
  return mesh;
}

Mesh make_bush(Random& random) {
  Mesh mesh;
  add_lump(mesh, {0, 0.4F, 0}, {random.real(0.8, 1.3), random.real(0.7, 1.1), 1}, 7, random);
  return mesh;
}

Mesh make_rock(Random& random) {
  Mesh mesh;
  add_lump(mesh, {0, 0.1F, 0},
           {random.real(0.6, 2.2), random.real(0.5, 1.4), random.real(0.6, 1.6)}, 6, random);
  return mesh;
}

Mesh make_fence(Random& random) {
  Mesh mesh;
  const float height = random.real(1.1, 1.3);
  add_block(mesh, {-kFenceLength / 2, -0.5F, 0}, {0.14F, height + 0.5F, 0.14F});
  for (const float y : {0.4F * height, 0.85F * height}) {
    add_block(mesh, {0, y, 0}, {kFenceLength, 0.12F, 0.04F});
  }
  return mesh;
}

}  // namespace cull::generators
