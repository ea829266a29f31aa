// Compiles the kernels that follow it for one lane, in cull::one_lane, for code that asks them
// about a single texel or interval. Include it before any kernel.
#pragma once

#define CULL_LANES 1
#define CULL_TARGET one_lane

#include "raster/lanes/lanes.h"
