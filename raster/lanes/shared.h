// What lets one declaration of plain structs and constants serve both C++ and GLSL.
// Members are 4-byte scalars, so the C++ and std430 layouts agree.
#ifndef CULL_LANES_SHARED_H
#define CULL_LANES_SHARED_H

#ifdef __cplusplus
#define SHARED_BEGIN namespace cull::kernels {
#define SHARED_END }
#else
#define SHARED_BEGIN
#define SHARED_END
#endif

#endif
