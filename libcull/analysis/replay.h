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
  /// With the fast truth, the items on which rays overruled the rasterizer in this view.
  uint32_t disputes = 0;
};

enum class TruthKind : uint8_t {
  full,  ///< A ray for every sample.
  fast,  ///< The same false culls from fewer rays; see FastTruth.
};

struct Judging {
  TruthKind truth = TruthKind::full;
  Causes causes = Causes::searched;
};

/// Both ends included.
struct FrameRange {
  int64_t first = 0;
  int64_t last = 0;
};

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
         raster::Ids ids = raster::Ids::none, Judging judging = {});
  ~Replay();

  /// On a backend that works while the host does, sets frames from `next` on going, up to the end
  /// of the range that will be judged. They must then all be played, in order.
  void run_ahead(const Timeline& timeline, int64_t next, FrameRange range);
  /// Culls a frame only for the history that it leaves.
  void warm_up(const Moment& moment, int64_t frame);
  void judge(const Moment& moment, int64_t frame, std::span<Observer* const> observers);

  [[nodiscard]] const Stage& stage() const { return stage_; }

 private:
  struct TimedCuller {
    std::unique_ptr<Culler> culler;
    double seconds = 0;  ///< Since its last `finish`.

    void run_ahead(const FrameView& frame, bool depth_will_be_read);
    Outcome cull(const FrameView& frame);
    WorkCounts finish(const FrameView& frame);
  };

  std::vector<TimedCuller>& cullers_for(const View& view);
  /// Over 1 for a frame that is too large to run ahead.
  [[nodiscard]] double share_of_batch(const Moment& moment) const;
  void record(const Moment& moment, int64_t frame, bool will_be_judged);

  Stage stage_;
  std::vector<Recipe> recipes_;
  Backend* backend_;
  raster::Ids ids_;
  Causes causes_;
  std::map<std::string, std::vector<TimedCuller>> cullers_;  ///< By view.
  int64_t start_of_last_batch_ = 0;
  int64_t end_of_recorded_ = 0;  ///< The frame after the last that was run ahead.
  std::optional<RayScene> rays_;
  Truth truth_;
  std::unique_ptr<class FastTruth> fast_truth_;  ///< Null for the full truth.
  Judge judge_;
};

/// Judges the range, after replaying every frame before it.
void play(Replay& replay, const Timeline& timeline, FrameRange range,
          std::span<Observer* const> observers);

}  // namespace cull
