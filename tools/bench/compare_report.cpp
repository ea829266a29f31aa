#include "libcull/report/html/report_page.h"
#include "libcull/report/result_json.h"
#include "tools/bench/comparisons.h"
#include "tools/bench/timing.h"

namespace cull::bench {
namespace {

void compare_report(const Workload& workload, Table& table) {
  const Job& job = workload.job();
  size_t bytes = 0;
  const auto with_page = [&](size_t /*step*/) {
    ReportPage page(job);
    bytes = page.html(result_json(job.run({&page}), job.options(), "cullcheck")).size();
  };
  const auto without = [&](size_t /*step*/) { static_cast<void>(job.run()); };
  const std::vector<double> seconds = race({with_page, without}, 1, workload.rounds());
  table.add({.name = "run with report.html",
             .scale = kSeconds,
             .ours = seconds[0],
             .peer = seconds[1],
             .peer_name = "the run alone"});
  table.add({.name = "report.html",
             .scale = kMegabytes,
             .ours = static_cast<double>(bytes),
             .target = 10});
  table.explain(
      "report.html",
      "The timeline with its pictures, the pyramid and the page. Runs of up to 200 frames "
      "have every frame pictured, so longer ones pay a smaller share.");
}

const Comparison kReport{"report", compare_report};

}  // namespace
}  // namespace cull::bench
