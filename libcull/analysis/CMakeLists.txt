find_package(tomlplusplus REQUIRED)

cull_module(analysis
  PUBLIC cull_methods cull_truth
  PRIVATE cull_datasets nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
