#pragma once

#include <vector>

#include "libcull/backend/cpu/cpu_pyramid.h"

namespace cull {

struct CpuTest {
  const kernels::TestParams& params;
  const CpuPyramid* pyramid;  ///< Needed if the params test occlusion.
  const PackedBounds& bounds;
  const ItemSet& wanted;  ///< The others come out as outside.
  InstructionSet set = best_instruction_set();
};

struct TestOutcome {
  Verdicts verdicts;
  uint64_t texels_read = 0;
};

TestOutcome run_test(const CpuTest& test);

/// The steps to the verdict of each wanted item, indexed by item.
std::vector<kernels::Trace> trace_test(const CpuTest& test);

}  // namespace cull
