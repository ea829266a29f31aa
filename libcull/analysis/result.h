#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "libcull/analysis/causes/cause.h"
#include "libcull/analysis/replay.h"

namespace cull {

struct Baseline;
struct BaselineFindings;

/// Summed over frames and views.
struct Counts {
  uint64_t in_frustum = 0;
  uint64_t visible = 0;
  uint64_t hidden = 0;  ///< This, `occluded` and `dropped` count only what is in the frustum.
  uint64_t drawn = 0;
  uint64_t occluded = 0;
  uint64_t dropped = 0;
  uint64_t hidden_occluded = 0;
  uint64_t marginal = 0;
  uint64_t false_culls = 0;
  uint64_t missed_culls = 0;

  [[nodiscard]] double cull_rate() const { return share(occluded, in_frustum); }
  /// 0 if nothing was hidden.
  [[nodiscard]] double efficiency() const { return share(hidden_occluded, hidden); }

  static double share(uint64_t part, uint64_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
  }
};

/// An item in one view of one frame.
struct Sighting {
  int64_t frame = 0;
  std::string view;
  uint32_t object = 0;
  uint32_t cluster = 0;
  std::string name;
  uint64_t pixels = 0;
};

/// All that is needed to picture a false cull once its frame has passed.
struct Loss {
  size_t view_index = 0;
  FalseCull false_cull{};
  std::shared_ptr<const ItemSet> drawn;
};

/// What a baseline makes of a false cull. Without one, all are novel.
enum class Acceptance : uint8_t { accepted, larger, longer, novel };

/// An item falsely culled in consecutive frames of one view.
struct Pop {
  /// The frame that lost the most pixels, and how many. Frames that fail the run go first.
  Sighting worst;
  SamplePlace witness{};
  FalseCause cause = FalseCause::unjustified;
  int64_t first_frame = 0;
  int64_t frames = 0;
  Acceptance acceptance = Acceptance::novel;
  std::optional<size_t> entry;       ///< Of the baseline: the one that accepts it or is exceeded.
  std::shared_ptr<const Loss> loss;  ///< Of the worst frame; only for the first few pops.
};

/// The efficiency with every missed cull up to this cause won back.
struct Rung {
  MissedCause cause;
  uint64_t missed_culls;
  double efficiency;
};

struct RecipeResult {
  /// The longest lists kept, so that memory does not grow with frames.
  static constexpr size_t kMostListed = 100;

  Recipe recipe;
  Counts items;
  Counts objects;    ///< The same as `items`, unless those are clusters.
  Counts triangles;  ///< Each item counted once for each of its triangles.
  Counts statics;    ///< The items of objects that neither move nor have the mover role.
  uint64_t false_cull_pixels = 0;
  uint64_t accepted_false_culls = 0;
  std::array<uint64_t, kFalseCauses> false_causes{};
  std::array<uint64_t, kMissedCauses> missed_causes{};
  std::array<uint64_t, kMissedCauses> missed_in_frustum{};

  uint64_t first_draws = 0;
  uint64_t second_draws = 0;
  uint64_t draw_calls = 0;  ///< With the drawn objects of one mesh batched into one.
  uint64_t stand_ins = 0;   ///< Low-detail meshes drawn in place of occluded items.
  uint64_t stand_in_triangles = 0;
  WorkCounts work;
  uint64_t pyramid_bytes = 0;  ///< The most memory that the method held for a view.

  uint64_t pop_count = 0;
  std::array<uint64_t, 4> pops_by_acceptance{};
  int64_t longest_pop = 0;
  uint64_t largest_pop = 0;
  std::vector<Pop> worst_pops;  ///< Those that fail the run first, then the largest.
  std::vector<Sighting> largest_marginals;

  [[nodiscard]] std::vector<Rung> ladder() const;
  /// An occlusion recipe that had hidden items before it and culled none of them.
  [[nodiscard]] bool culled_nothing_hidden() const {
    return recipe.method != Method::frustum && items.hidden_occluded == 0;
  }
};

struct Result {
  static constexpr int kFormat = 1;

  std::string scene;
  FrameRange range;
  Size size;        ///< Of the first view judged.
  double near = 0;  ///< Likewise.
  int msaa = 1;     ///< Likewise.
  std::string backend;
  std::string device;
  bool by_cluster = false;
  uint64_t views = 0;    ///< Judged, over all frames.
  uint64_t samples = 0;  ///< In all those views.
  std::optional<double> min_efficiency;
  std::vector<std::string> warnings;
  std::vector<RecipeResult> recipes;
  uint64_t disputes = 0;  ///< With the fast truth, how often rays overruled the rasterizer.
  std::shared_ptr<const BaselineFindings> baseline;  ///< Null unless the run reads or writes one.
  std::shared_ptr<const Baseline> recorded;          ///< Null unless the run is to write one.

  [[nodiscard]] int64_t frames() const { return range.last - range.first + 1; }
  /// Where nothing is hidden, no efficiency is too low.
  [[nodiscard]] bool is_inefficient(const RecipeResult& recipe) const {
    return min_efficiency && recipe.items.hidden > 0 && recipe.items.efficiency() < *min_efficiency;
  }
  [[nodiscard]] bool passes(const RecipeResult& recipe) const {
    return recipe.items.false_culls == recipe.accepted_false_culls && !is_inefficient(recipe);
  }
  [[nodiscard]] bool passes() const;
};

}  // namespace cull
