cull_module(kernels PUBLIC cull_raster)
cull_simd_sources(kernels)
