#include "datasets/generators/city.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "datasets/generators/buildings.h"
#include "datasets/generators/nature.h"
#include "datasets/generators/scene_builder.h"
#include "datasets/generators/street_furniture.h"
#include "datasets/generators/streets.h"
#include "datasets/generators/vehicles.h"
#include "libcull/scene/input_limits.h"

namespace cull::generators {
namespace {

/// Three blocks by three, which the walk needs.
constexpr uint32_t kFewestCityObjects = 1000;
/// The aim. Rounding to a whole grid asks for at most 139, and every block has room for more.
constexpr double kObjectsPerBlock = 102;

constexpr float kTerraceDepth = kTerraceDepthBays * kBayWidth;
constexpr int kNarrowestTerraceBays = 3;
/// Ways to fill the nine bays between two corner buildings; 0 is no building.
constexpr std::array<std::array<int, 3>, 5> kTerraceRows{
    {{4, 5}, {5, 4}, {3, 3, 3}, {3, 6}, {6, 3}}};

enum class LandUse : uint8_t { terraces, towers, square };

/// A fixed pattern, so that every seed has the same long views and costs about the same. Squares
/// come in threes, and the walk passes through the first group.
LandUse land_use_of(int east, int north) {
  const int place = (east + 4 * north) % 13;
  if (place == 6 || place == 10 || place == 11) return LandUse::square;
  return place == 2 || place == 12 ? LandUse::towers : LandUse::terraces;
}

class CityBuilder {
 public:
  explicit CityBuilder(uint32_t seed) : random_(seed) {}

  Scene build(uint32_t objects) && {
    const int blocks = static_cast<int>(std::lround(std::sqrt(objects / kObjectsPerBlock)));
    for (int north = 0; north < blocks; ++north) {
      for (int east = 0; east < blocks; ++east) add_city_block(east, north);
    }
    builder_.fill_vacancies(objects - builder_.object_count());
    return std::move(builder_).finish(make_street_walk());
  }

 private:
  void add_city_block(int east, int north) {
    const Eigen::Vector3d centre(east * kBlockPitch, 0, -north * kBlockPitch);
    add_ground(centre, east > 0, north > 0);
    const Eigen::Vector3d paved = centre + Eigen::Vector3d(0, kKerbHeight, 0);
    const LandUse use = land_use_of(east, north);
    if (use == LandUse::square) builder_.place(fountain_, placement(paved));
    for (int turns = 0; turns < 4; ++turns) {
      const Transform side = placement(paved, turns);
      if (use == LandUse::square) {
        add_square_quarter(side);
      } else if (use == LandUse::towers) {
        constexpr float kOffset = kBuildingLine - kTowerBays * kBayWidth / 2;
        builder_.place(tower_, side * placement({kOffset, 0, kOffset}));
      } else {
        add_terrace(side);
      }
      furnish_pavement(side);
      offer_traffic(placement(centre, turns));
    }
  }

  void add_ground(const Eigen::Vector3d& centre, bool has_west_road, bool has_south_road) {
    const Eigen::Vector3d west(-kRoadCentreLine, 0, 0);
    const Eigen::Vector3d south(0, 0, kRoadCentreLine);
    builder_.place(road_, placement(centre));
    builder_.place(pavement_, placement(centre));
    if (has_west_road) builder_.place(markings_, placement(centre + west, 1));
    if (has_south_road) builder_.place(markings_, placement(centre + south));
    if (has_west_road && has_south_road)
      builder_.place(crossing_, placement(centre + west + south));
  }

  // Each `side` below is a block's frame, turned so that the street in question lies towards +Z.

  void add_terrace(const Transform& side) {
    constexpr float kOffset = kBuildingLine - kTerraceDepth / 2;
    builder_.place(corner_, side * placement({kOffset, 0, kOffset}));
    float x = kTerraceDepth - kBuildingLine;
    for (const int bays : random_.pick(kTerraceRows)) {
      if (bays == 0) continue;
      const float width = bays * kBayWidth;
      const float setback = random_.real(0, 0.6);
      builder_.place(terraced_[bays - kNarrowestTerraceBays],
                     side * placement({x + width / 2, 0, kOffset - setback}));
      x += width;
    }
  }

  void add_square_quarter(const Transform& side) {
    for (const double x : {-15, -6, 6, 15, 24}) {
      builder_.place(tree_, side * placement({x, 0, 24}, random_.real(0, 4)));
    }
    for (const double x : {-5, 5}) builder_.place(bench_, side * placement({x, 0, 11}, 2));
  }

  void furnish_pavement(const Transform& side) {
    constexpr float kKerbside = kKerbLine - 0.8F;
    constexpr float kWallside = kBuildingLine + 0.75F;
    builder_.place(signal_, side * placement({-28, 0, kKerbside}));
    for (const double x : {-18, 0, 18}) builder_.place(lamp_, side * placement({x, 0, kKerbside}));
    for (const double x : {-24, -12, -6, 6, 12, 24}) {
      builder_.offer(tree_, side * placement({x, 0, kKerbside}, random_.real(0, 4)));
    }
    const std::array by_kerb{&bin_, &hydrant_, &sign_, &sign_, &planter_};
    for (const double x : {-21, -15, -9, -3, 9, 15, 21}) {
      builder_.offer(*random_.pick(by_kerb), side * placement({x, 0, kKerbside}));
    }
    builder_.offer(random_.chance(0.3) ? shelter_ : bin_, side * placement({3, 0, kKerbside}));
    for (int slot = -4; slot <= 4; ++slot) {
      builder_.offer(slot % 2 == 0 ? planter_ : bench_,
                     side * placement({6.0 * slot, 0, kWallside}));
    }
  }

  /// Vehicles keep between the crossings, which the walk uses.
  void offer_traffic(const Transform& side) {
    for (int slot = -4; slot <= 4; ++slot) {
      const Kind& parked = random_.chance(0.15) ? van_ : car_;
      builder_.offer(parked,
                     side * placement({5.7 * slot + random_.real(-0.3, 0.3), 0, kKerbLine + 1.15}));
    }
    for (const double x : {-18, 0, 18}) {
      const Kind& driving = random_.chance(0.15) ? bus_ : car_;
      const double lane = random_.chance(0.5) ? 1.7 : 5;
      builder_.offer(driving,
                     side * placement({x + random_.real(-2.5, 2.5), 0, kRoadCentreLine - lane}));
    }
  }

  Kind add_terraced_kind(int bays) {
    const auto make = [bays](Random& random) { return make_terraced_building(random, bays); };
    return builder_.add_kind("building", 12, make, {.occluder = true});
  }

  Random random_;
  SceneBuilder builder_{random_};

  Kind road_ = builder_.add_kind("road", make_road());
  Kind pavement_ = builder_.add_kind("pavement", make_pavement());
  Kind markings_ = builder_.add_kind("markings", make_lane_markings());
  Kind crossing_ = builder_.add_kind("crossing", make_crossings());
  std::array<Kind, 4> terraced_{add_terraced_kind(3), add_terraced_kind(4), add_terraced_kind(5),
                                add_terraced_kind(6)};
  Kind corner_ = builder_.add_kind("building", 20, make_corner_building, {.occluder = true});
  Kind tower_ = builder_.add_kind("tower", 8, make_tower, {.occluder = true});
  Kind fountain_ = builder_.add_kind("fountain", 1, make_fountain);
  Kind signal_ = builder_.add_kind("signal", 2, make_traffic_signal);
  Kind lamp_ = builder_.add_kind("lamp", 4, make_lamp);
  Kind tree_ = builder_.add_kind("tree", 8, make_street_tree);
  Kind bench_ = builder_.add_kind("bench", 4, make_bench);
  Kind planter_ = builder_.add_kind("planter", 6, make_planter);
  Kind bin_ = builder_.add_kind("bin", 2, make_litter_bin);
  Kind hydrant_ = builder_.add_kind("hydrant", 2, make_hydrant);
  Kind sign_ = builder_.add_kind("sign", 4, make_street_sign);
  Kind shelter_ = builder_.add_kind("shelter", 2, make_bus_shelter);
  Kind car_ = builder_.add_kind("car", 12, make_car);
  Kind van_ = builder_.add_kind("van", 3, make_van);
  Kind bus_ = builder_.add_kind("bus", 2, make_bus);
};

}  // namespace
}  // namespace cull::generators

namespace cull {

Scene generate_city(const CityOptions& options) {
  kObjectLimit.check(options.objects);
  if (options.objects < generators::kFewestCityObjects) {
    throw InputError("a city needs at least {} objects, not {}", generators::kFewestCityObjects,
                     options.objects);
  }
  return generators::CityBuilder(options.seed).build(options.objects);
}

}  // namespace cull
