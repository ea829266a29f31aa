#pragma once

#include <optional>
#include <vector>

#include "libcull/analysis/explain/phase.h"
#include "libcull/analysis/explain/question.h"
#include "libcull/analysis/explain/test_steps.h"
#include "libcull/analysis/standing.h"
#include "libcull/methods/account.h"

namespace cull {

/// The recipe's bound, in the world.
struct WorldBound {
  Eigen::Vector3d centre;
  Eigen::Vector3d sizes;  ///< Along a box's own axes. A sphere's diameter is the first.
};

struct Cover {
  uint32_t object;
  uint64_t samples;
};

struct NearbyFrame {
  int64_t frame = 0;
  bool is_present = false;
  Standing standing;
};

/// One recipe's decision on one item.
struct Explanation {
  Recipe recipe;
  int64_t frame = 0;
  size_t view_index = 0;
  View view;
  uint32_t item = 0;
  std::vector<uint32_t> also_at_pixel;  ///< Other items that show at the pixel asked about.

  std::optional<WorldBound> bound;  ///< None if the item is absent.
  Ruling ruling;
  std::optional<Story> story;  ///< If the culler gave its own account.
  bool is_first_draw = false;
  bool is_second_draw = false;
  std::optional<TestSteps> test;  ///< None if the pyramid was not looked at for it.
  /// What the tested depth has in front of it within its rectangle, if that test culls it.
  std::vector<Cover> occluders;  ///< This and the next are largest first.
  /// What rays see instead where it rasterizes.
  std::vector<Cover> covered_by;

  Standing standing;
  std::optional<SamplePlace> witness;  ///< Where rays see it; a lost sample if there is one.
  std::vector<SamplePlace> lost;
  std::vector<NearbyFrame> nearby;  ///< In order, with this frame.
  ItemSet drawn;                    ///< All that the recipe drew.

  [[nodiscard]] bool is_false_cull() const { return standing.false_cause.has_value(); }
  [[nodiscard]] std::string_view phase_name() const {
    return story ? story->phase : name_of(ruling.phase);
  }
};

/// Replays the job up to the question's frame and a little past it. There is an explanation for
/// each recipe. Throws InputError if the question has no answer.
std::vector<Explanation> explain(const Job& job, const Question& question,
                                 std::vector<Observer*> observers = {});

/// All but `also_at_pixel` and `nearby`.
Explanation explain_item(const JudgedView& judged, uint32_t item);

}  // namespace cull
