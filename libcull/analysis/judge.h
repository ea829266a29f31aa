#pragma once

#include <optional>
#include <vector>

#include "libcull/analysis/causes/cause_finder.h"
#include "libcull/analysis/loss_finder.h"
#include "libcull/methods/culler.h"
#include "libcull/truth/truth.h"

namespace cull {

struct FalseCull {
  uint32_t item;
  FalseCause cause;
  std::vector<SamplePlace> lost;  ///< Where it should show; ascending and never empty.

  /// One of the lost samples, from the middle of them.
  [[nodiscard]] SamplePlace witness() const { return lost[lost.size() / 2]; }
};

struct MissedCull {
  uint32_t item;
  MissedCause cause;
};

/// One recipe's errors in one view. The lists are ordered by item.
struct Judgement {
  std::vector<FalseCull> false_culls;
  std::vector<MissedCull> missed_culls;
  ItemSet marginal;

  /// These are null if the item is no such error.
  [[nodiscard]] const FalseCull* false_cull_of(uint32_t item) const;
  [[nodiscard]] const MissedCull* missed_cull_of(uint32_t item) const;
};

enum class Causes : uint8_t {
  searched,
  skipped,  ///< Every false cull reads `unjustified` and every missed cull `bounds`.
};

/// Compares verdicts with the truth.
class Judge {
 public:
  explicit Judge(Causes causes = Causes::searched)
      : losses_(rasterizer_), causes_(rasterizer_), finds_causes_(causes == Causes::searched) {}

  /// `true_depth` is that of the visible items, if it is drawn already. All must last until the
  /// next call.
  void begin_view(const FrameView& frame, const Truth& truth,
                  const raster::Target* true_depth = nullptr);

  /// By the one test that all recipes are measured with, `in_reference_frustum`.
  [[nodiscard]] const ItemSet& in_frustum() const { return in_frustum_; }
  [[nodiscard]] const ItemSet& visible() const { return visible_; }

  Judgement judge(const Recipe& recipe, const Outcome& outcome);

 private:
  void find_causes(const Recipe& recipe, const Outcome& outcome, Judgement& judgement);

  raster::Rasterizer rasterizer_;
  LossFinder losses_;
  CauseFinder causes_;
  bool finds_causes_;
  const View* view_ = nullptr;
  ItemSet in_frustum_;
  ItemSet visible_;
};

}  // namespace cull
