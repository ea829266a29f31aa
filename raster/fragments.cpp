#include <bit>

#include "raster/assembler.h"
#include "raster/rasterizer.h"
#include "raster/tile_grid.h"

namespace cull::raster {
namespace {

/// Calls `visit(sample, x, y, covered, depths)` as a SpanSink would be.
template <class Visit>
void for_each_span(const Draw& draw, const Viewport& viewport, InstructionSet set,
                   const Visit& visit) {
  const Stages& stages = raster_stages_for(set);
  const TileGrid tiles(viewport);
  Assembler assembler(stages);
  struct Context {
    const Visit* visit;
    int sample;
  } context{&visit, 0};
  const SpanSink sink{[](void* opaque, int x, int y, uint32_t covered, const float* depths) {
                        const Context& context = *static_cast<Context*>(opaque);
                        (*context.visit)(context.sample, x, y, covered, depths);
                      },
                      &context};
  for (; context.sample < viewport.samples; ++context.sample) {
    const kernels::SampleGrid grid = sample_grid(viewport, context.sample);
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

}  // namespace

void for_each_fragment(const Draw& draw, const Viewport& viewport,
                       const std::function<void(const Fragment&)>& visit, InstructionSet set) {
  for_each_span(draw, viewport, set,
                [&](int sample, int x, int y, uint32_t covered, const float* depths) {
                  for (; covered != 0; covered &= covered - 1) {
                    const int lane = std::countr_zero(covered);
                    visit({x + lane, y, sample, depths[lane]});
                  }
                });
}

uint64_t count_fragments(const Draw& draw, const Viewport& viewport) {
  uint64_t count = 0;
  for_each_span(draw, viewport, best_instruction_set(),
                [&](int /*sample*/, int /*x*/, int /*y*/, uint32_t covered,
                    const float* /*depths*/) { count += std::popcount(covered); });
  return count;
}

}  // namespace cull::raster
