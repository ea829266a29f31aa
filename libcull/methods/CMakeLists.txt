find_package(meshoptimizer REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

cull_module(methods
  PUBLIC cull_backend cull_shaders cull_rays
  PRIVATE cull_recipe_texts meshoptimizer::meshoptimizer tomlplusplus::tomlplusplus PkgConfig::zstd)
cull_simd_sources(methods)
