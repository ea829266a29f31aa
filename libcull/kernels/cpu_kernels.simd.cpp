#include "libcull/kernels/cpu_kernels.h"

#include "libcull/kernels/reduce_loops.h"
#include "libcull/kernels/test_loops.h"

namespace cull::CULL_TARGET {

const kernels::CpuKernels cpu_kernels{reduce_rows, test_words};

}
