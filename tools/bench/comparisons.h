#pragma once

#include "tools/bench/table.h"
#include "tools/bench/workload.h"

namespace cull::bench {

void compare_raster(const Workload& workload, Table& table);
void compare_pyramid(const Workload& workload, Table& table);
void compare_boxes(const Workload& workload, Table& table);
void compare_truth(const Workload& workload, Table& table);
void compare_tight(const Workload& workload, Table& table);
void compare_ten_recipes(const Workload& workload, Table& table);
void compare_backends(const Workload& workload, Table& table);

/// Time and memory as the generated city grows. The process must have only one thread so far.
Table measure_scaling(const TimelineOptions& timeline, int rounds);

}  // namespace cull::bench
