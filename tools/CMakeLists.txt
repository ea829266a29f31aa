find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS cullcheck/*.cpp)
# A library, because the Python package holds the command too.
add_library(cull_cli STATIC ${sources})
target_link_libraries(cull_cli PUBLIC cull_report cull_datasets PRIVATE CLI11::CLI11)
target_compile_definitions(cull_cli PRIVATE CULLCHECK_VERSION="${PROJECT_VERSION}")
# Parsing arguments needs no speed, and optimising CLI11 is most of this target's build time.
target_compile_options(cull_cli PRIVATE -O0)

add_executable(cullcheck main.cpp)
target_link_libraries(cullcheck PRIVATE cull_cli)

add_subdirectory(bench)
