#include "libcull/analysis/stand_in_cover.h"

#include <algorithm>

#include "libcull/scene/view_geometry.h"

namespace cull {

void erase_under_stand_in(const Outcome& outcome, uint32_t item, const View& view,
                          std::vector<SamplePlace>& lost) {
  const auto draw = std::ranges::lower_bound(outcome.stand_ins, item, {}, &raster::Draw::id);
  if (lost.empty() || draw == outcome.stand_ins.end() || draw->id != item) return;
  std::vector<SamplePlace> covered;
  raster::for_each_fragment(*draw, viewport_of(view), [&](const raster::Fragment& f) {
    covered.push_back(
        {static_cast<uint16_t>(f.x), static_cast<uint16_t>(f.y), static_cast<uint8_t>(f.sample)});
  });
  std::sort(covered.begin(), covered.end());
  std::erase_if(lost, [&](SamplePlace place) {
    return std::binary_search(covered.begin(), covered.end(), place);
  });
}

}  // namespace cull
