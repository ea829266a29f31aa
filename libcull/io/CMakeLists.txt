find_package(assimp REQUIRED)
find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenEXR REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)
find_library(CSV_LIBRARY csv REQUIRED)

cull_module(io
  PUBLIC cull_scene
  PRIVATE ${CSV_LIBRARY} assimp::assimp draco::draco meshoptimizer::meshoptimizer
          nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::stb PkgConfig::webp
          tomlplusplus::tomlplusplus)
