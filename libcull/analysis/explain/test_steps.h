// What one occlusion test read, learnt by running the real kernel again.
#pragma once

#include <optional>
#include <vector>

#include "libcull/analysis/explain/texels.h"
#include "libcull/analysis/judge.h"

namespace cull {

struct StoredDepth {
  float value = 0;      ///< In the pyramid's encoding.
  double distance = 0;  ///< Infinite for the sky.
};

struct Texel {
  int level = 0;
  int x = 0;
  int y = 0;
  StoredDepth depth;
  bool hides = false;  ///< Whether the test puts the item behind it.
};

enum class TexelUse : uint8_t {
  read,
  missed,   ///< Not read, though it has pixels of the rectangle that no texel read has.
  unknown,  ///< The kernel does not report it: beside a bilinear tap, or a descent stopped early.
  beside,
};

/// A column or row of texels.
struct TexelLine {
  int index = 0;
  IndexRange tile;
  bool is_under = false;  ///< Whether it has pixels of the rectangle.
  TexelUse use = TexelUse::beside;
};

/// The texels of one level under and around a rectangle.
struct TexelPatch {
  std::vector<TexelLine> columns;
  std::vector<TexelLine> rows;
  std::vector<int32_t> nearnesses;  ///< Row after row.

  [[nodiscard]] TexelUse use(size_t column, size_t row) const;
};

/// A read of one level: the footprint, or a refinement of it.
struct Look {
  int level = 0;
  int texels = 0;                       ///< Fetches. 0 if they would be over the budget.
  std::optional<StoredDepth> farthest;  ///< A descent has none.
};

/// The texel behind a false cull.
struct Culprit {
  enum class Kind : uint8_t {
    not_read,     ///< It would have kept the item.
    blended,      ///< It would have, but for the filter.
    lost_depth,   ///< It would have, had the reduction kept the farthest depth.
    over_witness  ///< The fault is in another stage; this is the texel where the item shows.
  };
  Kind kind;
  Texel texel;
  StoredDepth should_hold;       ///< These three are for `lost_depth`.
  std::optional<Texel> source;   ///< The finer texel that still had that depth. None at level 0.
  bool source_left_out = false;  ///< Whether the texel is not made from that one at all.
  IndexRange columns;            ///< The pixels behind the texel.
  IndexRange rows;
};

struct TestSteps {
  kernels::Trace trace{};
  Recipe recipe;
  View depth_view;
  /// Whether the rectangle's pixels are this frame's, and not an earlier camera's.
  bool is_aligned = false;
  int level_count = 0;
  std::vector<Look> looks;  ///< The last one decides.
  Size level_size;          ///< This and the patch are of its level.
  TexelPatch patch;
  std::optional<Culprit> culprit;

  [[nodiscard]] int level() const { return looks.back().level; }
  [[nodiscard]] bool descends() const {
    return looks.size() == 1 && recipe.footprint.kind >= kernels::kFootprintQuadtree;
  }
  [[nodiscard]] StoredDepth depth_of(int32_t nearness) const;
  [[nodiscard]] Texel texel(int level, int x, int y, int32_t nearness) const;
  [[nodiscard]] Texel patch_texel(size_t column, size_t row) const;

  /// As it was compared: with the bias.
  [[nodiscard]] StoredDepth item_depth() const { return depth_of(trace.nearness); }

  struct Listing {
    uint64_t count = 0;
    std::vector<Texel> farthest;  ///< Farthest first.
  };
  [[nodiscard]] Listing list(TexelUse use, size_t most) const;
};

/// The trial must test the item against its pyramid. `false_cull` may be null.
TestSteps retrace_test(const FrameView& frame, const Trial& trial, uint32_t item,
                       const FalseCull* false_cull, TrialBench& bench);

/// None if no one texel accounts for it.
std::optional<Culprit> find_culprit(const TestSteps& steps, const Trial& trial,
                                    const CpuPyramid& pyramid, const FalseCull& false_cull);

}  // namespace cull
