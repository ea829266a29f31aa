find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cullcheck/*.cpp)
add_executable(cullcheck ${sources})
target_link_libraries(cullcheck PRIVATE cull_report cull_datasets CLI11::CLI11)
target_compile_definitions(cullcheck PRIVATE CULLCHECK_VERSION="${PROJECT_VERSION}")
# Parsing arguments needs no speed, and optimising CLI11 is most of this target's build time.
target_compile_options(cullcheck PRIVATE -O0)

add_subdirectory(bench)
