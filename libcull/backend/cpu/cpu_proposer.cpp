#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "libcull/backend/cpu/coarse_depth.h"
#include "libcull/backend/proposer.h"
#include "libcull/backend/raster_box.h"
#include "libcull/scene/rendered.h"
#include "libcull/scene/view_geometry.h"
#include "raster/parallel.h"
#include "raster/rasterizer.h"

namespace cull {
namespace {

Proposal proposal_of_run(uint32_t left, uint32_t right, uint32_t y) {
  return {right - left + 1, y << 16 | left, left, right, y};
}

void merge_proposal(Proposal& into, const Proposal& more) {
  into = {into.samples + more.samples, std::min(into.first, more.first),
          std::min(into.left, more.left), std::max(into.right, more.right),
          std::max(into.bottom, more.bottom)};
}

/// Adds the runs of ids in some rows to the proposals, which other threads add to as well.
void gather_owners(const raster::Target& image, int top, int end, std::span<Proposal> proposals) {
  struct Slot {
    uint32_t item = raster::kNoId;
    Proposal proposal;
  };
  std::array<Slot, 256> slots;
  std::vector<Slot> done;
  const int width = image.viewport().width;
  for (int row = top; row < end; ++row) {
    const uint32_t* ids = image.ids() + image.index(0, row);
    for (int left = 0, x = 0; left < width; left = x) {
      const uint32_t item = ids[left];
      // The image is padded, and a run that overshoots the row is cut back.
      for (; x < width; x += 16) {
        uint32_t differences = 0;
#pragma omp simd reduction(| : differences)
        for (int i = 0; i < 16; ++i) differences |= ids[x + i] ^ item;
        if (differences != 0) break;
      }
      while (x < width && ids[x] == item) ++x;
      x = std::min(x, width);
      if (item == raster::kNoId) continue;
      Slot& slot = slots[item % slots.size()];
      if (slot.item != item && slot.item != raster::kNoId) done.push_back(slot);
      if (slot.item != item) slot = {.item = item};
      merge_proposal(slot.proposal, proposal_of_run(left, x - 1, row % image.viewport().height));
    }
  }
  std::ranges::copy_if(slots, std::back_inserter(done),
                       [](const Slot& slot) { return slot.item != raster::kNoId; });
#pragma omp critical(cull_proposals)
  for (const Slot& slot : done) merge_proposal(proposals[slot.item], slot.proposal);
}

/// Draws nearest first, in growing waves, and leaves out what the waves before have hidden. The
/// image is the same as if everything were drawn.
class CpuProposer final : public Proposer {
 public:
  explicit CpuProposer(InstructionSet set) : set_(set), rasterizer_(set) {}

  void submit(const FrameView& frame, const ItemSet& items, const HeadStart& start) override {
    image_.resize(viewport_of(frame.view));
    coarse_.clear(image_.viewport());
    std::vector<Boxed> open = list_boxed(frame, items);
    const bool has_start = start.image != nullptr && start.image->viewport() == image_.viewport();
    if (has_start) adopt(frame, start, open);
    const std::vector<Boxed> blended =
        draw_opaque(frame, std::move(open), has_start ? raster::Load::keep : raster::Load::clear);
    proposals_.assign(frame.items.count(), {});
    constexpr int kRows = 16;
    const int rows = image_.viewport().height * image_.viewport().samples;
    parallel_for(divide_rounding_up(rows, kRows), 1, [&](int64_t band) {
      const int top = static_cast<int>(band) * kRows;
      gather_owners(image_, top, std::min(top + kRows, rows), proposals_);
    });
    parallel_for(std::ssize(blended), 1,
                 [&](int64_t i) { gather_blended(frame, blended[i].item); });
  }

  std::span<const Proposal> read() override { return proposals_; }
  [[nodiscard]] const raster::Target* host_depth() const override { return &image_; }

 private:
  struct Boxed {
    uint32_t item;
    std::optional<ScreenBox> box;  ///< Nothing once it is known not to show.
  };

  static std::vector<Boxed> list_boxed(const FrameView& frame, const ItemSet& items) {
    const std::vector<uint32_t> ids = items.to_list();
    const RasterBoxes raster_boxes(frame);
    std::vector<std::optional<ScreenBox>> boxes(ids.size());
    parallel_for(std::ssize(ids), 128, [&](int64_t i) { boxes[i] = raster_boxes.of(ids[i]); });
    std::vector<Boxed> list;
    for (const uint32_t i : nearest_first(boxes)) list.push_back({ids[i], boxes[i]});
    return list;
  }

  void adopt(const FrameView& frame, const HeadStart& start, std::vector<Boxed>& open) {
    const raster::Viewport& viewport = image_.viewport();
    parallel_for(int64_t{viewport.height} * viewport.samples, 16, [&](int64_t row) {
      const size_t first = image_.index(0, static_cast<int>(row));
      std::copy_n(start.image->depths() + first, viewport.width, image_.depths() + first);
      std::copy_n(start.image->ids() + first, viewport.width, image_.ids() + first);
    });
    coarse_.mark({0, 0, static_cast<int16_t>(viewport.width - 1),
                  static_cast<int16_t>(viewport.height - 1)});
    for (Boxed& each : open) {
      if (start.items.contains(each.item) &&
          !is_blended(frame.scene(), frame.items.object_of(each.item)))
        each.box.reset();
    }
    drop_hidden(frame.view, open);
  }

  /// Returns the blended items that may show.
  std::vector<Boxed> draw_opaque(const FrameView& frame, std::vector<Boxed> open,
                                 raster::Load load) {
    for (int64_t budget = 1 << 14;; budget *= 3) {
      std::vector<raster::Draw> draws;
      int64_t triangles = 0;
      for (Boxed& each : open) {
        if (is_blended(frame.scene(), frame.items.object_of(each.item))) continue;
        draws.push_back({.id = each.item});
        coarse_.mark(*each.box);
        each.box.reset();
        triangles += frame.items.triangle_count(each.item);
        if (triangles > budget) break;
      }
      if (draws.empty() && load == raster::Load::keep) return open;
      parallel_for(std::ssize(draws), 128,
                   [&](int64_t i) { draws[i] = frame.draw_of(draws[i].id); });
      rasterizer_.draw(draws, std::exchange(load, raster::Load::keep), image_);
      drop_hidden(frame.view, open);
    }
  }

  void drop_hidden(const View& view, std::vector<Boxed>& open) {
    const auto is_settled = [](const Boxed& each) { return !each.box; };
    std::erase_if(open, is_settled);
    if (open.empty()) return;
    coarse_.refresh(image_);
    parallel_for(std::ssize(open), 64, [&](int64_t i) {
      if (coarse_.hides(*open[i].box, view)) open[i].box.reset();
    });
    std::erase_if(open, is_settled);
  }

  void gather_blended(const FrameView& frame, uint32_t item) {
    const auto take = [&](const raster::Fragment& f) {
      const float opaque = image_.depth(f.x, f.y, f.sample);
      if (std::bit_cast<int32_t>(f.depth) + kDecalUlps < std::bit_cast<int32_t>(opaque)) return;
      merge_proposal(proposals_[item], proposal_of_run(f.x, f.x, f.y));
    };
    raster::for_each_fragment(frame.draw_of(item), image_.viewport(), take, set_);
  }

  InstructionSet set_;
  raster::Rasterizer rasterizer_;
  raster::Target image_;
  CoarseDepth coarse_;
  std::vector<Proposal> proposals_;
};

}  // namespace

std::unique_ptr<Proposer> make_cpu_proposer(InstructionSet set) {
  return std::make_unique<CpuProposer>(set);
}

}  // namespace cull
