#pragma once

#include <string>
#include <vector>

#include "libcull/analysis/job.h"
#include "libcull/analysis/stage.h"

namespace cull::bench {

/// A scene and its walk. For the parts that are timed alone, the objects stay as they are in the
/// first frame, so that a peer's geometry can stay resident, and each frame has its first view.
class Workload {
 public:
  struct Frame {
    View view;
    ItemSet in_frustum;
    ItemSet visible;
  };

  Workload(const JobOptions& options, int rounds);

  [[nodiscard]] const Job& job() const { return job_; }
  [[nodiscard]] const Stage& stage() const { return stage_; }
  [[nodiscard]] const std::vector<Frame>& frames() const { return frames_; }
  [[nodiscard]] int rounds() const { return rounds_; }
  [[nodiscard]] std::string describe() const;

  /// The depth and ids of a frame.
  [[nodiscard]] raster::Target picture_of(const Frame& frame) const;

 private:
  Job job_;
  Stage stage_;
  std::vector<Frame> frames_;
  int rounds_;
};

}  // namespace cull::bench
