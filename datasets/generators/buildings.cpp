#include "datasets/generators/buildings.h"

namespace cull::generators {
namespace {

constexpr Window kShopWindow{.width = 2.4, .sill_height = 0.4, .wall_above = 0.8, .recess = 0.4};

Window random_window(Random& random) {
  return {.width = random.real(1.1, 1.9),
          .sill_height = random.real(0.6, 1),
          .wall_above = random.real(0.45, 0.7),
          .recess = random.real(0.18, 0.35),
          .has_sill = true,
          .has_hood = random.chance(0.5),
          .has_mullion = random.chance(0.7)};
}

/// A moulding round the top of the storeys. It stops at party walls, to stay out of a neighbour.
void add_cornice(Mesh& mesh, const Storeys& storeys, float reach) {
  const auto ring = [&](float rise, float out) {
    const auto past = [&](size_t wall) { return storeys.glazed[wall] ? out : -0.01F; };
    const Point centre((past(1) - past(3)) / 2, storeys.top() + rise, (past(0) - past(2)) / 2);
    return rectangle(centre, storeys.width() + past(1) + past(3),
                     storeys.depth() + past(0) + past(2));
  };
  add_loft(mesh, {ring(-0.15F, 0.05F), ring(0.1F, reach), ring(0.25F, reach)});
}

/// The ridge runs along X.
void add_gable_roof(Mesh& mesh, const Storeys& storeys, float rise, float overhang) {
  const float x = storeys.width() / 2 + overhang;
  const float z = storeys.depth() / 2 + overhang;
  const float y = storeys.top();
  add_extrusion(mesh, {{-x, y, z}, {-x, y + rise, 0}, {-x, y, -z}}, {2 * x, 0, 0});
}

void add_chimney(Mesh& mesh, const Point& base, float height) {
  add_block(mesh, base, {0.7F, height, 1.3F});
  for (const float z : {-0.3F, 0.3F}) {
    add_lathe(mesh, base + Point(0, height, z), {{0.18F, 0}, {0.13F, 0.6F}}, 6);
  }
}

void add_mansard_roof(Mesh& mesh, const Storeys& storeys) {
  const auto ring = [&](float rise, float inset) {
    return rectangle({0, storeys.top() + rise, 0}, storeys.width() - inset,
                     storeys.depth() - inset);
  };
  add_loft(mesh, {ring(0, 0.2F), ring(2.8F, 2.4F), ring(3.8F, 8)});
  for (int bay = 0; bay < storeys.bays_wide; ++bay) {
    const float x = kBayWidth * (bay + 0.5F) - storeys.width() / 2;
    const float y = storeys.top() + 0.5F;
    const float z = storeys.depth() / 2 - 0.2F;
    const Ring dormer{{x - 0.6F, y, z},
                      {x + 0.6F, y, z},
                      {x + 0.6F, y + 1.3F, z},
                      {x, y + 1.8F, z},
                      {x - 0.6F, y + 1.3F, z}};
    add_extrusion(mesh, dormer, {0, 0, -1.5F});
  }
}

/// A parapet, a stair head and a water tank.
void add_flat_roof(Mesh& mesh, const Storeys& storeys, Random& random) {
  const auto ring = [&](float rise, float inset) {
    return rectangle({0, storeys.top() + rise, 0}, storeys.width() - inset,
                     storeys.depth() - inset);
  };
  add_loft(mesh, {ring(0, 0.1F), ring(1.1F, 0.1F), ring(1.1F, 0.7F), ring(0.4F, 0.7F)});
  const Point stair_head{random.real(-2, -1), storeys.top(), -3};
  add_block(mesh, stair_head, {3, random.real(2.6, 3.4), 4});
  const Point tank{random.real(1, 2), storeys.top() + 2, random.real(1, 4)};
  add_lathe(mesh, tank, {{1.2F, 0}, {1.2F, 2.2F}, {1.35F, 2.2F}, {0, 3}}, 10);
  for (const Point& leg : rectangle(tank, 1.4F, 1.4F)) {
    add_rod(mesh, leg - Point(0, 2, 0), leg, 0.1F, 4);
  }
}

Mesh make_street_building(Random& random, int bays_wide, const std::array<bool, 4>& glazed) {
  const Storeys shops{.bays_wide = bays_wide,
                      .bays_deep = kTerraceDepthBays,
                      .storey_height = random.real(3.9, 4.6),
                      .glazed = glazed,
                      .window = kShopWindow,
                      .has_awnings = random.chance(0.4)};
  const Storeys flats{.base_height = shops.top(),
                      .bays_wide = bays_wide,
                      .bays_deep = kTerraceDepthBays,
                      .count = random.integer(3, 8),
                      .storey_height = random.real(2.9, 3.4),
                      .glazed = glazed,
                      .window = random_window(random),
                      .balcony_every = random.chance(0.5) ? random.integer(2, 3) : 0};
  Mesh mesh;
  add_storeys(mesh, shops);
  add_cornice(mesh, shops, 0.2F);
  add_storeys(mesh, flats);
  add_cornice(mesh, flats, random.real(0.4, 0.8));
  if (random.chance(0.4)) {
    add_flat_roof(mesh, flats, random);
    return mesh;
  }
  if (random.chance(0.5)) {
    add_mansard_roof(mesh, flats);
  } else {
    add_gable_roof(mesh, flats, random.real(3, 4.5), -0.05F);
  }
  add_chimney(mesh, {0.6F - flats.width() / 2, flats.top(), 1.5F}, 4.8F);
  return mesh;
}

}  // namespace

Mesh make_terraced_building(Random& random, int bays_wide) {
  return make_street_building(random, bays_wide, {true, false, true, false});
}

Mesh make_corner_building(Random& random) {
  return make_street_building(random, kTerraceDepthBays, {true, true, false, false});
}

Mesh make_tower(Random& random) {
  Storeys tier{
      .bays_wide = kTowerBays, .bays_deep = kTowerBays, .storey_height = 5, .window = kShopWindow};
  const Window window{.width = random.real(1.8, 2.7),
                      .sill_height = random.real(0.3, 1.1),
                      .wall_above = 0.3,
                      .recess = random.real(0.15, 0.5)};
  Mesh mesh;
  add_storeys(mesh, tier);
  for (const int most_storeys : {9, 7, 5}) {
    add_cornice(mesh, tier, 0.3F);
    tier = {.base_height = tier.top(),
            .bays_wide = tier.bays_wide - 1,
            .bays_deep = tier.bays_deep - random.integer(0, 1),
            .count = random.integer(most_storeys / 2, most_storeys),
            .storey_height = 3.6,
            .window = window};
    add_storeys(mesh, tier);
  }
  add_flat_roof(mesh, tier, random);
  add_lathe(mesh, {-3, tier.top(), 3}, {{0.5F, 0}, {0.15F, 4}, {0, random.real(8, 16)}}, 6);
  return mesh;
}

Mesh make_house(Random& random) {
  const Storeys rooms{.bays_wide = random.integer(3, 4),
                      .bays_deep = random.integer(2, 3),
                      .count = random.integer(1, 3),
                      .storey_height = random.real(2.8, 3.1),
                      .window = random_window(random)};
  const float rise = random.real(2.2, 3.6);
  Mesh mesh;
  add_block(mesh, {0, -1, 0}, {rooms.width() + 0.2F, 1.3F, rooms.depth() + 0.2F});
  add_storeys(mesh, rooms);
  add_gable_roof(mesh, rooms, rise, 0.5F);
  add_chimney(mesh, {random.real(-3, 3), rooms.top(), 0}, rise + 0.7F);
  return mesh;
}

Mesh make_church() {
  const Storeys nave{.base_height = -1,
                     .bays_wide = 4,
                     .bays_deep = 3,
                     .storey_height = 10,
                     .window = {.sill_height = 3.5, .wall_above = 1.5, .has_hood = true}};
  const Storeys steeple{.base_height = nave.top(),
                        .count = 3,
                        .storey_height = 4,
                        .window = {.width = 1, .sill_height = 1.2, .has_hood = true}};
  Mesh mesh;
  add_storeys(mesh, nave);
  add_gable_roof(mesh, nave, 5, 0.4F);
  add_storeys(mesh, steeple);
  add_lathe(mesh, {0, steeple.top(), 0}, {{2.5F, 0}, {1.3F, 1.5F}, {0, 11}}, 8);
  return mesh;
}

}  // namespace cull::generators
