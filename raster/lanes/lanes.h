// The prelude of every kernel. A kernel is written over Float, Int and Mask, which are one value
// in a shader and a SIMD register in C++. To give the same bits everywhere it keeps these rules:
//   - Each float result is `precise`, and sums and products are spelled out in a fixed order.
//   - No division, square root, logarithm or float negation of the language's: see arithmetic.h.
//   - It branches only on uniform values or `any_lane`; lanes differ through `select`.
//   - Floats are clamped before they become ints, and denormals, -0 and NaN decide nothing.
//   - `?:` never chooses between structs, which HLSL forbids.
#ifndef CULL_LANES_LANES_H
#define CULL_LANES_LANES_H

#include "raster/lanes/shared.h"

#ifdef __cplusplus
#include "raster/lanes/lanes_cpp.h"
#elif defined(CULL_GLSL)
#include "raster/lanes/lanes.glsl"
#else
#include "raster/lanes/lanes.hlsl"
#endif

#endif
