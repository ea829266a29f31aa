#include "datasets/generators/valley.h"

#include <array>
#include <cmath>
#include <utility>

#include "datasets/generators/buildings.h"
#include "datasets/generators/nature.h"
#include "datasets/generators/scene_builder.h"
#include "datasets/generators/terrain.h"
#include "datasets/generators/walk.h"
#include "libcull/scene/input_limits.h"

namespace cull::generators {
namespace {

// The road follows the valley's floor, and the trail runs beside it this far up the +X slope.
constexpr double kTrailOffset = 300;
/// No prop stands nearer to the middle of either, so that none reaches the walk.
constexpr double kWayClearance = 9;

/// A stretch of the walk, over which place and heading change evenly.
struct ValleyLeg {
  double offset;  ///< From the valley's floor. A change is a camera cut.
  double from_z;
  double to_z;
  double from_heading;
  double to_heading;
  int rows;
  double seconds;
};

constexpr std::array<ValleyLeg, 7> kValleyLegs{{
    {0, 240, 120, -25, 0, 16, 8},
    {0, 120, 30, 0, 10, 10, 8},
    {0, 30, 28, 10, 190, 6, 0.6},
    {0, 28, 20, 190, -20, 7, 1},
    {kTrailOffset, 120, 60, -70, -95, 12, 12},
    {kTrailOffset, 60, 58, -95, 55, 5, 0.5},
    {kTrailOffset, 58, 40, 55, -110, 6, 2},
}};

Track make_valley_walk(const Terrain& terrain) {
  Track walk;
  const ValleyLeg* previous = nullptr;
  for (const ValleyLeg& leg : kValleyLegs) {
    const bool continues = previous != nullptr && previous->offset == leg.offset;
    for (int row = continues ? 1 : 0; row <= leg.rows; ++row) {
      const double along = static_cast<double>(row) / leg.rows;
      const double z = std::lerp(leg.from_z, leg.to_z, along);
      add_stride(walk, {.feet = terrain.ground(Terrain::floor_x(z) + leg.offset, z),
                        .heading_degrees = std::lerp(leg.from_heading, leg.to_heading, along),
                        .pitch_degrees = leg.offset > 0 ? -6.0 : 3.0,
                        .seconds = leg.seconds / leg.rows,
                        .cut = row == 0 && previous != nullptr});
    }
    previous = &leg;
  }
  return walk;
}

class ValleyBuilder {
 public:
  explicit ValleyBuilder(uint32_t seed) : random_(seed) {}

  Scene build(uint32_t props) && {
    add_tiles();
    add_town();
    const size_t objects = builder_.object_count() + props;
    kObjectLimit.check(objects);
    add_roadside_fences(objects);
    while (builder_.object_count() < objects) try_to_add_wild_prop();
    return std::move(builder_).finish(make_valley_walk(terrain_));
  }

 private:
  void add_tiles() {
    for (int row = 0; row < Terrain::kTilesPerSide; ++row) {
      for (int column = 0; column < Terrain::kTilesPerSide; ++column) {
        const Kind tile =
            builder_.add_kind("terrain", terrain_.make_tile(column, row), {.occluder = true});
        builder_.place(tile, Transform::Identity());
      }
    }
  }

  /// Rows of houses on either side of the road, facing it.
  void add_town() {
    const Kind house = builder_.add_kind("house", 16, make_house, {.occluder = true});
    const Kind church = builder_.add_kind("church", make_church(), {.occluder = true});
    for (const double side : {-1, 1}) {
      for (int row = 0; row < 6; ++row) {
        for (int lot = -8; lot <= 8; ++lot) {
          const double x = side * (13 + 19 * row + random_.real(-1.5, 1.5));
          const double z = 15 * lot;
          if (std::sqrt(x * x + z * z) > Terrain::kPlainRadius - 8) continue;
          const bool is_church = side > 0 && row == 0 && lot == -2;
          builder_.place(is_church ? church : house,
                         placement(terrain_.ground(x, z), random_.real(-0.06, 0.06) - side));
        }
      }
    }
  }

  void add_roadside_fences(size_t most_objects) {
    const Kind fence = builder_.add_kind("fence", 3, make_fence);
    for (const double offset : {-6, 6}) {
      const auto post_at = [&](double z) {
        return terrain_.ground(Terrain::floor_x(z) + offset, z);
      };
      double z = -Terrain::kHalfSide;
      while (z + kFenceLength < Terrain::kHalfSide && builder_.object_count() < most_objects) {
        const Eigen::Vector3d post = post_at(z);
        const Eigen::Vector3d along = (post_at(z + kFenceLength / 2) - post).normalized();
        z += kFenceLength * along.z();
        if (std::abs(z) < Terrain::kPlainRadius) continue;
        // Sheared, not tilted: the rails follow the slope and the post stays upright.
        Transform transform = placement(post + kFenceLength / 2 * along);
        transform.linear().col(0) = along;
        transform.linear().col(2) = along.cross(Eigen::Vector3d::UnitY()).normalized();
        builder_.place(fence, transform);
      }
    }
  }

  void try_to_add_wild_prop() {
    const double x = random_.real(-Terrain::kHalfSide, Terrain::kHalfSide);
    const double z = random_.real(-Terrain::kHalfSide, Terrain::kHalfSide);
    const double offset = x - Terrain::floor_x(z);
    if (std::abs(offset) < kWayClearance || std::abs(offset - kTrailOffset) < kWayClearance) return;
    if (std::sqrt(x * x + z * z) < Terrain::kPlainRadius) return;
    // Meadows by the road and below the trail leave long views between the woods.
    const bool is_meadow = std::abs(offset) < 45 || (offset > 170 && offset < kTrailOffset);
    if (is_meadow && random_.chance(0.6)) return;

    const Eigen::Vector3d position = terrain_.ground(x, z);
    const Kind& kind = choose_wild_kind(position.y(), is_meadow);
    Transform transform = placement(position, random_.real(0, 4));
    transform.linear() *= random_.real(0.7, 1.4);
    builder_.place(kind, transform);
  }

  /// Oaks give way to pines, and pines to bare rock, with height.
  const Kind& choose_wild_kind(double height, bool is_meadow) {
    const double blurred_height = height + random_.real(-30, 30);
    if (blurred_height > 185) return rock_;
    if (random_.chance(is_meadow ? 0.94F : 0.3F)) return random_.chance(0.6) ? bush_ : rock_;
    return blurred_height > 35 ? pine_ : oak_;
  }

  Random random_;
  SceneBuilder builder_{random_};
  Terrain terrain_{random_};

  Kind oak_ = builder_.add_kind("oak", 8, make_oak);
  Kind pine_ = builder_.add_kind("pine", 8, make_pine);
  Kind bush_ = builder_.add_kind("bush", 6, make_bush);
  Kind rock_ = builder_.add_kind("rock", 10, make_rock);
};

}  // namespace
}  // namespace cull::generators

namespace cull {

Scene generate_valley(const ValleyOptions& options) {
  return generators::ValleyBuilder(options.seed).build(options.props);
}

}  // namespace cull
