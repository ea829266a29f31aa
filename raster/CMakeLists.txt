cull_module(raster PUBLIC OpenMP::OpenMP_CXX)
cull_simd_sources(raster)
