#include <fmt/format.h>

#include "libcull/truth/truth.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/peers/packet_loop.h"
#include "tools/bench/player.h"

namespace cull::bench {
namespace {

void compare_truth(const Workload& workload, Table& table) {
  const Stage& stage = workload.stage();
  const std::vector<Workload::Frame>& frames = workload.frames();
  RayScene rays(stage.pose());
  Truth truth;
  peers::PacketLoop loop(stage.pose());
  const Contender ours = [&](size_t i) { truth.trace(rays, stage.items(), frames[i].view); };
  const Contender peer = [&](size_t i) { loop.trace(frames[i].view); };

  double differences = 0;
  double pixels = 0;
  for (size_t frame = 0; frame < frames.size(); ++frame) {
    ours(frame);
    peer(frame);
    const Size size = frames[frame].view.size;
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const uint32_t item = truth.opaque_at(x, y);
        const uint32_t object =
            item == kNoItem ? RTC_INVALID_GEOMETRY_ID : stage.items().object_of(item);
        differences += object != loop.object_at(x, y) ? 1 : 0;
      }
    }
    pixels += size.width * size.height;
  }
  const std::vector<double> seconds = race({peer, ours, player_of(workload.job(), {}),
                                            player_of(workload.job(), {.truth = TruthKind::fast})},
                                           frames.size(), workload.rounds());
  table.add({"truth alone", kMilliseconds, seconds[1], seconds[0], "packet loop"});
  table.add(
      {"validated frame, full truth", kMilliseconds, seconds[2], seconds[0], "packet loop", 1});
  table.add(
      {"validated frame, fast truth", kMilliseconds, seconds[3], seconds[0], "packet loop", 0.25});
  table.explain(
      "truth",
      fmt::format("A ray for every pixel, against a plain Embree {} loop on the same threads and "
                  "instances: robust 4x4 packets, the coherent flag, and a filter for back faces "
                  "and alpha masks. Only ours also counts pixels and finds blended objects. The "
                  "ids differ at {:.4f}% of pixels.",
                  RTC_VERSION_STRING, 100 * differences / pixels));
  table.explain("validated frame",
                "All that a run of two-phase does for a frame: posing, culling, the truth, the "
                "judge, the causes and the counts. The same loop only traces.");
}

const Comparison kTruth{"truth", compare_truth, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
