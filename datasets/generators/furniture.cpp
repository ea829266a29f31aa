#include "datasets/generators/furniture.h"

#include "datasets/generators/nature.h"
#include "datasets/generators/solids.h"

namespace cull::generators {
namespace {

void add_turned_legs(Mesh& mesh, float half_width, float half_depth, float height) {
  for (const float x : {-half_width, half_width}) {
    for (const float z : {-half_depth, half_depth}) {
      add_lathe(mesh, {x, 0, z}, {{0.015F, 0}, {0.03F, 0.7F * height}, {0.022F, height}}, 8);
    }
  }
}

}  // namespace

Mesh make_table(Random& random) {
  Mesh mesh;
  const float width = random.real(1.2, 1.5);
  add_block(mesh, {0, kTableHeight - 0.04F, 0}, {width, 0.04F, 0.75F});
  add_turned_legs(mesh, width / 2 - 0.06F, 0.31F, kTableHeight - 0.02F);
  return mesh;
}

Mesh make_cabinet(Random& random) {
  Mesh mesh;
  const float width = random.real(1.2, 1.5);
  add_block(mesh, {0, 0.1F, 0}, {width, kTableHeight - 0.1F, 0.6F});
  add_turned_legs(mesh, width / 2 - 0.06F, 0.24F, 0.12F);
  for (const float x : {-width / 4, width / 4}) {
    for (const float y : {0.14F, 0.44F}) {
      add_block(mesh, {x, y, 0.3F}, {width / 2 - 0.05F, 0.26F, 0.04F});
      add_rod(mesh, {x, y + 0.13F, 0.3F}, {x, y + 0.13F, 0.36F}, 0.02F, 8);
    }
  }
  return mesh;
}

Mesh make_bookcase(Random& random) {
  Mesh mesh;
  const float width = random.real(1.2, 1.5);
  const int boards = random.integer(4, 5);
  const float height = kShelfSpacing * static_cast<float>(boards);
  add_block(mesh, {0, 0, -0.18F}, {width, height, 0.02F});
  for (const float x : {-width / 2, width / 2})
    add_block(mesh, {x, 0, 0}, {0.03F, height + 0.02F, 0.4F});
  for (int board = 1; board <= boards; ++board) {
    add_block(mesh, {0, kShelfSpacing * static_cast<float>(board) - 0.03F, 0},
              {width, 0.03F, 0.38F});
  }
  return mesh;
}

Mesh make_sofa(Random& random) {
  Mesh mesh;
  const float back = random.real(0.8, 1);
  add_block(mesh, {0, 0.1F, 0}, {1.3F, 0.33F, 0.76F});
  add_block(mesh, {0, 0.2F, -0.3F}, {1.3F, back - 0.2F, 0.18F});
  add_rod(mesh, {-0.66F, back, -0.3F}, {0.66F, back, -0.3F}, 0.1F, 12);
  for (const float x : {-0.64F, 0.64F}) {
    add_block(mesh, {x, 0.12F, 0}, {0.16F, 0.45F, 0.78F});
    add_rod(mesh, {x, 0.58F, -0.38F}, {x, 0.58F, 0.4F}, 0.1F, 12);
  }
  add_turned_legs(mesh, 0.6F, 0.3F, 0.12F);
  return mesh;
}

Mesh make_chair(Random& random) {
  Mesh mesh;
  const float back = random.real(0.85, 1.05);
  add_block(mesh, {0, 0.42F, 0}, {0.42F, 0.04F, 0.42F});
  add_turned_legs(mesh, 0.17F, 0.17F, 0.44F);
  for (const float x : {-0.18F, -0.06F, 0.06F, 0.18F})
    add_rod(mesh, {x, 0.44F, -0.19F}, {x, back, -0.23F}, 0.012F, 6);
  add_block(mesh, {0, back - 0.06F, -0.23F}, {0.42F, 0.09F, 0.035F});
  return mesh;
}

Mesh make_floor_lamp(Random& random) {
  Mesh mesh;
  const float height = random.real(1.3, 1.6);
  add_lathe(mesh, Point::Zero(),
            {{0.15F, 0}, {0.14F, 0.03F}, {0.015F, 0.06F}, {0.015F, height + 0.05F}}, 16);
  add_lathe(mesh, {0, height, 0}, {{0.22F, 0}, {0.12F, 0.3F}}, 16);
  return mesh;
}

Mesh make_pot_plant(Random& random) {
  Mesh mesh;
  add_lathe(mesh, Point::Zero(), {{0.11F, 0}, {0.16F, 0.28F}, {0.18F, 0.28F}, {0.18F, 0.32F}}, 12);
  for (int stem = 0; stem < 5; ++stem) {
    const Point tip{random.real(-0.12, 0.12), random.real(0.6, 1.3), random.real(-0.12, 0.12)};
    add_rod(mesh, {0, 0.3F, 0}, tip, 0.008F, 4);
    add_lump(mesh, tip, {0.12F, 0.15F, 0.12F}, 8, random);
  }
  return mesh;
}

Mesh make_monitor(Random& random) {
  Mesh mesh;
  add_lathe(mesh, Point::Zero(), {{0.1F, 0}, {0.09F, 0.015F}, {0.02F, 0.03F}, {0.02F, 0.25F}}, 12);
  add_block(mesh, {0, 0.12F, 0.025F}, {random.real(0.4, 0.55), 0.32F, 0.025F});
  return mesh;
}

Mesh make_vase(Random& random) {
  Mesh mesh;
  const float height = random.real(0.12, 0.36);
  const float belly = random.real(0.05, 0.1);
  add_lathe(mesh, Point::Zero(),
            {{0.5F * belly, 0},
             {0.9F * belly, 0.15F * height},
             {belly, 0.4F * height},
             {0.7F * belly, 0.65F * height},
             {0.35F * belly, 0.8F * height},
             {0.55F * belly, height}},
            16);
  return mesh;
}

Mesh make_books(Random& random) {
  Mesh mesh;
  for (float x = -0.2F; x < 0.15F;) {
    const Point size{random.real(0.02, 0.05), random.real(0.18, 0.32), random.real(0.14, 0.2)};
    add_block(mesh, {x + size.x() / 2, 0, 0}, size);
    x += size.x() + 0.002F;
  }
  return mesh;
}

Mesh make_cushion(Random& random) {
  Mesh mesh;
  add_lump(mesh, {0, 0.16F, 0}, {0.19F, 0.17F, 0.08F}, 10, random);
  return mesh;
}

Mesh make_trolley(Random& random) {
  Mesh mesh;
  const float height = random.real(0.5, 0.9);
  add_lathe(
      mesh, {0, 0.06F, 0},
      {{0.22F, 0}, {0.25F, 0.1F}, {0.22F, height - 0.1F}, {0.14F, height}, {0, height + 0.04F}},
      16);
  for (const float x : {-0.26F, 0.2F}) add_rod(mesh, {x, 0.1F, 0}, {x + 0.06F, 0.1F, 0}, 0.1F, 12);
  return mesh;
}

Mesh make_picture(Random& random) {
  Mesh mesh;
  const float half = random.real(0.2, 0.5);
  const float height = random.real(0.4, 0.7);
  add_box(mesh, {-half, 0, 0}, {half, height, 0.015F});
  for (const float x : {-half, half})
    add_block(mesh, {x, -0.02F, 0.02F}, {0.04F, height + 0.04F, 0.04F});
  for (const float y : {0.0F, height})
    add_block(mesh, {0, y - 0.02F, 0.018F}, {2 * half, 0.04F, 0.036F});
  return mesh;
}

Mesh make_pendant(Random& random) {
  Mesh mesh;
  const float drop = random.real(0.5, 0.7);
  add_rod(mesh, {0, 0.1F - drop, 0}, Point::Zero(), 0.008F, 6);
  add_lathe(mesh, {0, -drop, 0}, {{0.28F, 0}, {0.24F, 0.1F}, {0.12F, 0.19F}, {0.03F, 0.22F}}, 16);
  return mesh;
}

}  // namespace cull::generators
