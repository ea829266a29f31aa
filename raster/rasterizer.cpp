#include "raster/rasterizer.h"

#include <algorithm>
#include <atomic>

#include "raster/assembler.h"
#include "raster/parallel.h"
#include "raster/tile_grid.h"

namespace cull::raster {
namespace {

/// A few batches of one draw: the unit that threads take turns at.
struct Chunk {
  const Draw* draw;
  std::span<const Geometry::Batch> batches;
};

std::vector<Chunk> chunks_of(std::span<const Draw> draws) {
  constexpr size_t kChunkBatches = 8;
  std::vector<Chunk> chunks;
  chunks.reserve(draws.size());
  for (const Draw& draw : draws) {
    const auto batches = draw.geometry->batches(draw.part);
    for (size_t first = 0; first < batches.size(); first += kChunkBatches) {
      chunks.push_back(
          {&draw, batches.subspan(first, std::min(kChunkBatches, batches.size() - first))});
    }
  }
  return chunks;
}

void clear_tile(const Rectangle& tile, const Plane& plane) {
  const int width = round_up(tile.right - tile.left + 1, kMostLanes);
  for (int y = tile.top; y <= tile.bottom; ++y) {
    const size_t start = size_t{1} * y * plane.stride + tile.left;
    std::fill_n(plane.depth + start, width, 0.0F);
    if (plane.ids != nullptr) std::fill_n(plane.ids + start, width, kNoId);
  }
}

}  // namespace

/// One thread's primitives, listed by the tiles that they touch.
struct Rasterizer::Worker {
  explicit Worker(const Stages& stages) : assembler(stages) {}

  /// Takes chunks until none is left or the bins are full, which bounds memory for any scene.
  void bin_chunks(std::span<const Chunk> chunks, std::atomic<size_t>& next_chunk,
                  const kernels::SampleGrid& grid, const TileGrid& tiles) {
    constexpr size_t kMostEntries = size_t{1} << 17;
    assembler.clear();
    bins.resize(tiles.count());
    for (std::vector<uint32_t>& bin : bins) bin.clear();
    uint32_t binned = 0;
    for (size_t entries = 0; entries < kMostEntries;) {
      const size_t index = next_chunk.fetch_add(1, std::memory_order_relaxed);
      if (index >= chunks.size()) return;
      for (const Geometry::Batch& batch : chunks[index].batches) {
        assembler.add(*chunks[index].draw, batch, grid);
      }
      for (const auto primitives = assembler.primitives(); binned < primitives.size(); ++binned) {
        tiles.for_each_under(primitives[binned], [&](int tile) {
          bins[tile].push_back(binned);
          ++entries;
        });
      }
    }
  }

  Assembler assembler;
  std::vector<std::vector<uint32_t>> bins;
};

Rasterizer::Rasterizer(InstructionSet set) : stages_(&raster_stages_for(set)) {}

Rasterizer::~Rasterizer() = default;

uint64_t Rasterizer::draw(std::span<const Draw> draws, Load load, Target& target) {
  if (draws.empty() && load == Load::keep) return 0;
  workers_.resize(omp_get_max_threads());
  for (auto& worker : workers_) {
    if (!worker) worker = std::make_unique<Worker>(*stages_);
  }
  uint64_t fragments = 0;
  for (int sample = 0; sample < target.viewport().samples; ++sample) {
    fragments += draw_sample(draws, load, sample, target);
  }
  return fragments;
}

uint64_t Rasterizer::draw_sample(std::span<const Draw> draws, Load load, int sample,
                                 Target& target) {
  const std::vector<Chunk> chunks = chunks_of(draws);
  const kernels::SampleGrid grid = sample_grid(target.viewport(), sample);
  const TileGrid tiles(target.viewport());
  const size_t start = target.index(0, 0, sample);
  const Plane plane{target.depths() + start, target.has_ids() ? target.ids() + start : nullptr,
                    target.stride()};
  const size_t worker_count = std::min(workers_.size(), chunks.size());

  std::atomic<size_t> next_chunk = 0;
  std::atomic<uint64_t> fragments = 0;
  do {
    parallel_for(static_cast<int64_t>(worker_count), 1,
                 [&](int64_t i) { workers_[i]->bin_chunks(chunks, next_chunk, grid, tiles); });
    parallel_for(tiles.count(), 2, [&](int64_t tile) {
      const Rectangle pixels = tiles.pixels(static_cast<int>(tile));
      if (load == Load::clear) clear_tile(pixels, plane);
      uint64_t in_tile = 0;
      for (size_t i = 0; i < worker_count; ++i) {
        const std::vector<uint32_t>& bin = workers_[i]->bins[tile];
        if (bin.empty()) continue;
        in_tile += stages_->fill(workers_[i]->assembler.primitives().data(), bin.data(),
                                 static_cast<int>(bin.size()), pixels, plane);
      }
      if (in_tile != 0) fragments.fetch_add(in_tile, std::memory_order_relaxed);
    });
    load = Load::keep;
  } while (next_chunk < chunks.size());
  return fragments;
}

}  // namespace cull::raster
