find_package(PkgConfig REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

cull_module(report
  PUBLIC cull_analysis cull_io
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb ZLIB::ZLIB)
