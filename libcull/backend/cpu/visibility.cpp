#include "libcull/backend/cpu/visibility.h"

#include <algorithm>
#include <atomic>

#include "raster/parallel.h"

namespace cull {
namespace {

TestOutcome run_test_jobs(const CpuTest& test, kernels::Trace* traces) {
  static constexpr kernels::PyramidView kNoPyramid{};
  TestOutcome outcome{Verdicts(test.bounds.count())};
  Verdicts& verdicts = outcome.verdicts;
  const int words = static_cast<int>(verdicts.drawn.words().size());
  const bool descends =
      test.params.tests_occlusion != 0 && test.params.lookup.footprint >= kernels::kFootprintWhole;
  const int words_a_job = descends ? 1 : 64;
  parallel_for(divide_rounding_up(words, words_a_job), 1, [&](int64_t job) {
    const int first = static_cast<int>(job) * words_a_job;
    const int64_t reads = cpu_kernels_for(test.set).test(
        {.params = &test.params,
         .pyramid = test.pyramid != nullptr ? &test.pyramid->view() : &kNoPyramid,
         .bounds = test.bounds.words().data(),
         .wanted = test.wanted.words().data(),
         .verdict_planes = {verdicts.low.words().data(), verdicts.high.words().data(),
                            verdicts.drawn.words().data()},
         .traces = traces,
         .first_word = first,
         .end_word = std::min(first + words_a_job, words)});
    std::atomic_ref(outcome.texels_read).fetch_add(reads, std::memory_order_relaxed);
  });
  return outcome;
}

}  // namespace

TestOutcome run_test(const CpuTest& test) {
  return run_test_jobs(test, nullptr);
}

std::vector<kernels::Trace> trace_test(const CpuTest& test) {
  std::vector<kernels::Trace> traces(round_up(test.bounds.count(), 32U),
                                     {.verdict = kernels::kVerdictOutside});
  run_test_jobs(test, traces.data());
  traces.resize(test.bounds.count());
  return traces;
}

}  // namespace cull
