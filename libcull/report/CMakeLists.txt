find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

cull_module(report
  PUBLIC cull_analysis cull_io
  PRIVATE nlohmann_json::nlohmann_json PkgConfig::stb pugixml::pugixml ZLIB::ZLIB)

# Each of the page's own files becomes a string, as html/assets.h declares.
foreach(asset page.html result.css page.css timeline.js pyramid.js)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS html/assets/${asset})
  file(READ html/assets/${asset} text)
  string(MAKE_C_IDENTIFIER ${asset} name)
  string(APPEND assets "const std::string_view cull::assets::${name} = R\"asset(${text})asset\";\n")
endforeach()
file(CONFIGURE OUTPUT assets.cpp @ONLY CONTENT "#include \"libcull/report/html/assets.h\"\n\n@assets@")
target_sources(cull_report PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/assets.cpp)
