// What lets one declaration of plain structs and constants serve C++, GLSL and HLSL.
// Members are 4-byte scalars, so the C++ and std430 layouts agree.
#ifndef CULL_LANES_SHARED_H
#define CULL_LANES_SHARED_H

// glslang defines the profile for HLSL too, which it gives the version 500.
#if defined(GL_core_profile) || defined(GL_ES)
#if __VERSION__ != 500
#define CULL_GLSL
#endif
#endif

#ifdef __cplusplus
#define SHARED_BEGIN namespace cull::kernels {
#define SHARED_END }
#else
#define SHARED_BEGIN
#define SHARED_END
#endif

// In HLSL a global that is only `const` is a uniform.
#if defined(__cplusplus) || defined(CULL_GLSL)
#define SHARED_CONST const
#else
#define SHARED_CONST static const
#endif

#endif
