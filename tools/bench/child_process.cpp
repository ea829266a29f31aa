#include "tools/bench/child_process.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <limits>

#include "libcull/scene/error.h"

namespace cull::bench {
namespace {

[[noreturn]] void report_and_exit(const ChildWork& work, int pipe_end) {
  try {
    const double seconds = work();
    _exit(write(pipe_end, &seconds, sizeof seconds) < 0 ? 1 : 0);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cullcheck-bench: %s\n", error.what());
    _exit(1);
  }
}

}  // namespace

Cost cost_in_child(const ChildWork& work) {
  int ends[2];
  if (pipe(ends) != 0) throw SystemError("cannot open a pipe: {}", std::strerror(errno));
  const pid_t child = fork();
  if (child == 0) report_and_exit(work, ends[1]);
  close(ends[1]);
  Cost cost;
  const bool has_reported = read(ends[0], &cost.seconds, sizeof cost.seconds) > 0;
  close(ends[0]);
  rusage usage{};
  if (child < 0 || wait4(child, nullptr, 0, &usage) < 0 || !has_reported) {
    throw SystemError("the child process failed");
  }
  cost.peak_bytes = 1024.0 * static_cast<double>(usage.ru_maxrss);
  return cost;
}

std::vector<Cost> race_in_children(const std::vector<ChildWork>& runs, int rounds) {
  std::vector<Cost> costs(runs.size(), {.seconds = std::numeric_limits<double>::infinity()});
  for (int round = 0; round < rounds; ++round) {
    for (size_t i = 0; i < runs.size(); ++i) {
      const Cost cost = cost_in_child(runs[i]);
      costs[i] = {std::min(costs[i].seconds, cost.seconds),
                  std::max(costs[i].peak_bytes, cost.peak_bytes)};
    }
  }
  return costs;
}

}  // namespace cull::bench
