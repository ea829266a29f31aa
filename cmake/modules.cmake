# Makes the static library cull_<name> from the sources in and below the current folder.
function(cull_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "\\.simd\\.cpp$")
  add_library(cull_${name} STATIC ${sources})
  target_include_directories(cull_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(cull_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
