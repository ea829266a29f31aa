#include <bit>

#include "raster/assembler.h"
#include "raster/rasterizer.h"
#include "raster/tile_grid.h"

namespace cull::raster {
namespace {

struct FragmentVisit {
  const std::function<void(const Fragment&)>* visit;
  int sample;
};

void visit_span(void* context, int x, int y, uint32_t covered, const float* depths) {
  const auto& [visit, sample] = *static_cast<FragmentVisit*>(context);
  for (; covered != 0; covered &= covered - 1) {
    const int lane = std::countr_zero(covered);
    (*visit)({x + lane, y, sample, depths[lane]});
  }
}

}  // namespace

void for_each_fragment(const Draw& draw, const Viewport& viewport,
                       const std::function<void(const Fragment&)>& visit, InstructionSet set) {
  const Stages& stages = raster_stages_for(set);
  const TileGrid tiles(viewport);
  Assembler assembler(stages);
  for (int sample = 0; sample < viewport.samples; ++sample) {
    FragmentVisit context{&visit, sample};
    const SpanSink sink{visit_span, &context};
    const kernels::SampleGrid grid = sample_grid(viewport, sample);
    for (const Geometry::Batch& batch : draw.geometry->batches(draw.part)) {
      assembler.clear();
      assembler.add(draw, batch, grid);
      for (const Primitive& primitive : assembler.primitives()) {
        tiles.for_each_under(primitive,
                             [&](int tile) { stages.scan(primitive, tiles.pixels(tile), sink); });
      }
    }
  }
}

}  // namespace cull::raster
