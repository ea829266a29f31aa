#include <fmt/format.h>

#include "libcull/backend/vulkan/command_stream.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

/// Leaves out the first frames, which upload the scene, compile shaders and build Embree's trees.
class SteadyPace final : public Observer {
 public:
  explicit SteadyPace(int64_t first) : first_(first) {}

  void on_work(size_t /*recipe_index*/, const WorkCounts& work) override { work_ += work; }
  void on_frame(int64_t done, int64_t /*total*/) override {
    end_ = std::chrono::steady_clock::now();
    frames_ = static_cast<double>(done - first_);
    if (done != first_) return;
    start_ = end_;
    work_ = {};
  }

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(end_ - start_).count() / frames_;
  }
  [[nodiscard]] double gpu_seconds(double GpuSeconds::* pass) const {
    return work_.gpu_seconds.*pass / frames_;
  }
  [[nodiscard]] double gpu_total() const { return work_.gpu_seconds.total() / frames_; }

 private:
  int64_t first_;
  double frames_ = 0;
  WorkCounts work_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point end_;
};

void compare_gpu_frames(const Workload& workload, Table& table) {
  // So few frames are all recorded before the first is judged, so none of them can be left out.
  const int64_t frames = vulkan::CommandStream(VulkanOptions{}).is_software() ? 4 : 1000;
  JobOptions options = workload.job().options();
  options.timeline.frames = frames;
  options.backend = BackendKind::vulkan;
  options.truth = TruthKind::fast;
  const Job job(options);
  SteadyPace run(frames / 20);
  std::ignore = job.run({&run});
  SteadyPace without_causes(frames / 20);
  Replay replay(job.scene(), job.recipes(), job.backend(), raster::Ids::none,
                {TruthKind::fast, Causes::skipped});
  play(replay, job.timeline(), job.range(), std::array<Observer*, 1>{&without_causes});

  table.add({.name = "gpu two-phase frame", .ours = without_causes.gpu_total(), .target = 0.15});
  table.add({.name = "gpu validated frame, fast truth", .ours = run.seconds(), .target = 1});
  table.add({.name = "gpu validated frame, no causes", .ours = without_causes.seconds()});
  table.explain(
      "gpu two-phase frame",
      fmt::format("The mean over {} frames of the walk on {}, by its timestamps, in microseconds: "
                  "upload {:.1f}, draw {:.1f}, reduce {:.1f}, test {:.1f}.",
                  frames, job.backend().device(),
                  1e6 * without_causes.gpu_seconds(&GpuSeconds::upload),
                  1e6 * without_causes.gpu_seconds(&GpuSeconds::draw),
                  1e6 * without_causes.gpu_seconds(&GpuSeconds::reduce),
                  1e6 * without_causes.gpu_seconds(&GpuSeconds::test)));
  table.explain("gpu validated frame",
                "The same run by the wall clock, less its first twentieth. Finding the causes of "
                "missed culls reads each frame's depth back; a sweep does without them.");
}

const Comparison kGpuFrames{"gpu-frames", compare_gpu_frames, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
