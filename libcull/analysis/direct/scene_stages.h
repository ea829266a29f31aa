#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "libcull/analysis/stage.h"
#include "libcull/truth/truth.h"
#include "raster/rasterizer.h"

namespace cull {

/// Rasterizes or traces a scene outside a run, keeping what one call prepares for the next.
/// Any number of threads may call it; they take turns.
class SceneStages {
 public:
  /// The scene must be valid.
  explicit SceneStages(std::shared_ptr<const Scene> scene) : scene_(std::move(scene)) {}

  [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }

  /// Calls `use` with the scene posed for the moment's first view.
  template <class Use>
  auto with_frame(const Moment& moment, const Use& use) {
    const std::scoped_lock turn(mutex_);
    if (!stage_) stage_.emplace(*scene_);
    stage_->set(moment);
    return use(stage_->through(moment.views.front()));
  }

  /// Of the chosen items, or of all if there is no choice.
  raster::Target rasterize(const Moment& moment, const std::optional<ItemSet>& chosen);

  /// Fills in the nearest opaque item at every sample, plane after plane and row after row.
  /// Returns how many samples see each item.
  std::vector<uint32_t> trace(const Moment& moment, std::span<uint32_t> nearest);

 private:
  std::shared_ptr<const Scene> scene_;
  std::mutex mutex_;
  std::optional<Stage> stage_;
  std::optional<RayScene> rays_;
  raster::Rasterizer rasterizer_;
  Truth truth_;
};

/// Depth and ids of those among the chosen items that the frame renders.
raster::Target rasterize_items(raster::Rasterizer& rasterizer, const FrameView& frame,
                               const std::optional<ItemSet>& chosen);

}  // namespace cull
