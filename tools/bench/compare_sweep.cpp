#include <fmt/format.h>
#include <fmt/ranges.h>

#include "libcull/analysis/sweep/sweep.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

void compare_sweep(const Workload& workload, Table& table) {
  const std::vector<std::string> grid{"mip.fit=2,3,4,6,8",
                                      "footprint.kind=corners,grid,whole,quadtree,outline",
                                      "mip.offset=-1,0", "rect.kind=samples,float"};
  JobOptions options = workload.job().options();
  options.recipes = {"full-prepass"};
  options.timeline.frames.reset();
  const auto job = std::make_shared<const Job>(options);

  const double run = seconds_of([&] { return job->run(); });
  Sweep sweep({job}, {.grid = grid});
  const double scoring = seconds_of([&] { run_round(sweep); });
  const double proving = seconds_of([&] { run_locally(sweep); });
  table.add({"100 settings, scored", kSeconds, scoring, run, "one run", 5});
  table.add({"100 settings, and the proofs", kSeconds, scoring + proving, run, "one run", 5});
  table.explain("100 settings",
                fmt::format("A sweep of full-prepass over {}, once along the whole walk of {} "
                            "frames. Its front holds {} recipes, whose proofs take the same time "
                            "for any walk.",
                            fmt::join(grid, " by "), job->timeline().frame_count(),
                            sweep.result().front.size()));
}

const Comparison kSweep{"sweep", compare_sweep};

}  // namespace
}  // namespace cull::bench
