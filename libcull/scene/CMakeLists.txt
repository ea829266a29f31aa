find_package(meshoptimizer REQUIRED)

cull_module(scene
  PUBLIC cull_raster Eigen3::Eigen fmt::fmt
  PRIVATE OpenMP::OpenMP_CXX meshoptimizer::meshoptimizer)
