find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

cull_module(analysis
  PUBLIC cull_methods cull_truth
  PRIVATE cull_datasets nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus
          PkgConfig::zstd)
set_source_files_properties(tasks/run_task.cpp PROPERTIES
  COMPILE_DEFINITIONS CULLCHECK_VERSION="${PROJECT_VERSION}")
