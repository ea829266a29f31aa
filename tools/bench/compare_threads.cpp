#include <fmt/format.h>
#include <omp.h>

#include <map>
#include <set>

#include "tools/bench/comparisons.h"
#include "tools/bench/player.h"

namespace cull::bench {
namespace {

void compare_threads(const Workload& workload, Table& table) {
  const int most = omp_get_max_threads();
  if (most == 1) return;
  const std::map<int, double> wanted_speed_ups{{2, 1.8}, {16, 10}};
  const std::set<int> counts{1, 2, std::min(most, 16), most};
  for (const auto& [name, truth] :
       {std::pair{"full", TruthKind::full}, std::pair{"fast", TruthKind::fast}}) {
    std::vector<Contender> contenders;
    contenders.reserve(counts.size());
    for (const int count : counts) {
      contenders.emplace_back(
          [count, play = player_of(workload.job(), {.truth = truth})](size_t frame) {
            const ThreadCount threads(count);
            play(frame);
          });
    }
    const std::vector<double> seconds =
        race(contenders, workload.frames().size(), workload.rounds());
    size_t index = 0;
    for (const int count : counts) {
      const double ours = seconds[index++];
      if (count == 1) continue;
      const auto wanted = wanted_speed_ups.find(count);
      table.add(
          {fmt::format("{} threads, {} truth", count, name), kMilliseconds, ours, seconds[0],
           "one thread",
           wanted == wanted_speed_ups.end() ? std::nullopt : std::optional(1 / wanted->second)});
    }
  }
  table.explain("threads", "A validated frame of two-phase.");
}

const Comparison kThreads{"threads", compare_threads, Topic::speed_targets};

}  // namespace
}  // namespace cull::bench
