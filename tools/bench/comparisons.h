#pragma once

#include <string_view>
#include <vector>

#include "tools/bench/table.h"
#include "tools/bench/workload.h"

namespace cull::bench {

/// Tables come in this order, and the comparisons of each by name.
enum class Topic : uint8_t { speed_targets, features };

/// Defining one in any file adds its rows to the scene's table, and its name to `--only`:
///
///     const Comparison kSweep{"sweep", compare_sweep};
struct Comparison {
  using AddRows = void (*)(const Workload&, Table&);

  Comparison(std::string_view name, AddRows add_rows, Topic topic = Topic::features);

  std::string_view name;
  AddRows add_rows;
  Topic topic;
};

/// These two fork, so the process must have only one thread so far.
/// Time and memory as the generated city grows.
Table measure_scaling(const TimelineOptions& timeline, int rounds);
/// Time and memory of each command, on small and large input.
Table measure_commands(const TimelineOptions& timeline, int rounds);

}  // namespace cull::bench
