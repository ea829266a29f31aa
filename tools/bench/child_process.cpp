#include "tools/bench/child_process.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstring>

#include "libcull/scene/error.h"

namespace cull::bench {
namespace {

[[noreturn]] void report_and_exit(const std::function<double()>& work, int pipe_end) {
  try {
    const double seconds = work();
    _exit(write(pipe_end, &seconds, sizeof seconds) < 0 ? 1 : 0);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "cullcheck-bench: %s\n", error.what());
    _exit(1);
  }
}

}  // namespace

Cost cost_in_child(const std::function<double()>& work) {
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

}  // namespace cull::bench
