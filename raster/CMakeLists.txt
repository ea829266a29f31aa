cull_module(raster PRIVATE OpenMP::OpenMP_CXX)
