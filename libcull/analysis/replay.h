#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "libcull/analysis/judge.h"
#include "libcull/analysis/stage.h"

namespace cull {

/// One recipe's work on one view of one frame, beside the truth. It lasts for one call.
struct JudgedView {
  const FrameView& frame;
  double time;
  size_t view_index;  ///< Among the frame's views.
  const Truth& truth;
  const ItemSet& in_frustum;
  const ItemSet& visible;
  size_t recipe_index;
  const Recipe& recipe;
  const Outcome& outcome;
  const Judgement& judgement;
};

enum class TruthKind : uint8_t { full, fast };

/// Watches a replay. Frames come in order, then views, then recipes.
class Observer {
 public:
  virtual ~Observer() = default;
  virtual void on_judged(const JudgedView& /*judged*/) {}
  /// Follows each `on_judged`, with the work that the recipe did for that view.
  virtual void on_work(size_t /*recipe_index*/, const WorkCounts& /*work*/) {}
  /// After every frame, judged or only replayed. `total` frames will be played.
  virtual void on_frame(int64_t /*done*/, int64_t /*total*/) {}
};

/// Plays frames through recipes, tracing each view's truth once for all of them.
class Replay {
 public:
  /// The scene and the backend must outlive this. `ids` is for the depth images of the evidence.
  Replay(const Scene& scene, std::vector<Recipe> recipes, Backend& backend,
         raster::Ids ids = raster::Ids::none);

  /// Culls a frame only for the history that it leaves.
  void warm_up(const Moment& moment, int64_t frame);
  void judge(const Moment& moment, int64_t frame, std::span<Observer* const> observers);

  [[nodiscard]] const Stage& stage() const { return stage_; }

 private:
  std::vector<std::unique_ptr<Culler>>& cullers_for(const View& view);

  Stage stage_;
  std::vector<Recipe> recipes_;
  Backend* backend_;
  raster::Ids ids_;
  std::map<std::string, std::vector<std::unique_ptr<Culler>>> cullers_;  ///< By view.
  std::optional<RayScene> rays_;
  Truth truth_;
  Judge judge_;
};

/// Both ends included.
struct FrameRange {
  int64_t first = 0;
  int64_t last = 0;
};

/// Judges the range, after replaying every frame before it.
void play(Replay& replay, const Timeline& timeline, FrameRange range,
          std::span<Observer* const> observers);

}  // namespace cull
