#include <fmt/format.h>

#include "libcull/truth/truth.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/peers/packet_loop.h"
#include "tools/bench/timing.h"

namespace cull::bench {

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
  const std::vector<double> seconds = race({ours, peer}, frames.size(), workload.rounds());
  table.add({"truth", kMilliseconds, seconds[0], seconds[1], "packet loop", 1});
  table.explain(
      "truth",
      fmt::format("A ray for every pixel, against a plain Embree {} loop on the same threads and "
                  "instances: robust 4x4 packets, the coherent flag, and a filter for back faces "
                  "and alpha masks. Only ours also counts pixels, finds blended objects and moves "
                  "the scene to the eye. The ids differ at {:.4f}% of pixels.",
                  RTC_VERSION_STRING, 100 * differences / pixels));
}

}  // namespace cull::bench
