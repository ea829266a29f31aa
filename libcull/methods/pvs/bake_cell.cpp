#include "libcull/methods/pvs/bake_cell.h"

#include <algorithm>

#include "libcull/methods/pvs/probe.h"
#include "raster/parallel.h"

namespace cull::pvs {
namespace {

/// How the set has grown with the rays.
class Growth {
 public:
  void add(uint64_t rays, uint32_t items) { steps_.emplace_back(rays, items); }

  [[nodiscard]] double share_of_later_half() const {
    const auto [rays, items] = steps_.back();
    const auto after_half =
        std::ranges::upper_bound(steps_, rays / 2, {}, &std::pair<uint64_t, uint32_t>::first);
    return items == 0 ? 0 : 1 - 1.0 * (after_half - 1)->second / items;
  }

 private:
  std::vector<std::pair<uint64_t, uint32_t>> steps_{{0, 0}};
};

}  // namespace

CellSet bake_cell(const BakeWorld& world, const CellKey& cell) {
  const PvsSettings& settings = world.settings();
  const bool is_guided = settings.sampling == PvsSampling::guided;
  const Eigen::AlignedBox3d box = world.layout().box_of(cell);
  Sightings sightings(world);
  if (is_guided) {
    world.target_tree().for_each_touching(box, [&](uint32_t item) {
      sightings.add(item);
      return true;
    });
  }
  // Before this, a pause in new items says little: a whole gap may not have been found yet.
  const uint64_t items = world.item_count();
  const uint64_t least_rays = std::min<uint64_t>(16'000 + 256 * items, 200'000) + 4 * items;
  const auto most_rays = static_cast<uint64_t>(settings.rays);

  std::vector<Probe> probes(std::min<uint64_t>(512, divide_rounding_up<uint64_t>(most_rays, 2)),
                            {world, box, sightings});
  Dice seeds(Dice(cell.code()).bits() + cell.level);
  Growth growth;
  CellSet set;
  while (set.rays < most_rays) {
    const uint64_t seed = seeds.bits();
    const auto count =
        static_cast<int64_t>(std::min<uint64_t>(probes.size(), most_rays - set.rays));
    parallel_for(count, 32, [&](int64_t index) { probes[index].run(Dice(seed + index).bits()); });
    for (Probe& probe : std::span(probes).first(count)) set.rays += probe.report(sightings);
    growth.add(set.rays, sightings.seen_count());
    set.miss_rate = growth.share_of_later_half();
    if (!is_guided) continue;
    if (sightings.unseen().empty()) set.miss_rate = 0;
    if (sightings.unseen().empty() ||
        (set.rays >= least_rays && set.miss_rate <= settings.miss_rate))
      break;
  }
  set.items = sightings.seen();
  return set;
}

}  // namespace cull::pvs
