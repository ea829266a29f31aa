#include "tools/bench/comparisons.h"
#include "tools/bench/player.h"

namespace cull::bench {
namespace {

void compare_methods(const Workload& workload, Table& table) {
  const std::vector<std::string> names{"two-phase", "software", "queries", "rays"};
  std::vector<Contender> contenders;
  contenders.reserve(names.size());
  for (const std::string& name : names) {
    contenders.push_back(player_of(workload.job(), {{name}, Extent::culling}));
  }
  const ThreadCount one(1);
  const std::vector<double> seconds = race(contenders, workload.frames().size(), workload.rounds());
  for (size_t i = 1; i < names.size(); ++i) {
    table.add({names[i] + ", culling alone", kMilliseconds, seconds[i], seconds[0],
               "two-phase on cpu", std::nullopt});
  }
  table.explain("software, queries, rays",
                "A frame's culling on one thread, with the history of the frame before.");
}

const Comparison kMethods{"methods", compare_methods};

}  // namespace
}  // namespace cull::bench
