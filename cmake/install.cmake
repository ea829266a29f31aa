# Installs the command, the headers, and every module as the one shared library cullcheck::cull.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

function(cull_add_module_objects folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    target_sources(cull PRIVATE $<TARGET_OBJECTS:${target}>)
  endforeach()
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    cull_add_module_objects(${child})
  endforeach()
endfunction()

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/cullcheck)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/cullcheck)

add_library(cull SHARED)
add_library(cullcheck::cull ALIAS cull)
foreach(folder raster libcull datasets)
  cull_add_module_objects(${PROJECT_SOURCE_DIR}/${folder})
  install(DIRECTORY ${folder} DESTINATION ${headers} FILES_MATCHING REGEX "\\.(h|glsl|hlsl)$")
endforeach()
target_link_libraries(cull
  PUBLIC Eigen3::Eigen fmt::fmt nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX
  PRIVATE cull_report cull_datasets)
target_include_directories(cull INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                                          $<INSTALL_INTERFACE:${headers}>)
target_compile_features(cull INTERFACE cxx_std_23)
# Under -mavx, Eigen would align the library's structs otherwise than the library does.
target_compile_definitions(cull INTERFACE EIGEN_MAX_ALIGN_BYTES=16 EIGEN_MAX_STATIC_ALIGN_BYTES=16)
set_target_properties(cull PROPERTIES VERSION ${PROJECT_VERSION}
                                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
set_target_properties(cull cullcheck PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS cullcheck)
install(DIRECTORY tools/renderdoc DESTINATION ${CMAKE_INSTALL_DATADIR}/cullcheck PATTERN __pycache__ EXCLUDE)
install(TARGETS cull EXPORT cullcheck)
install(EXPORT cullcheck NAMESPACE cullcheck:: FILE cullcheck-targets.cmake DESTINATION ${package})
write_basic_package_version_file(cullcheck-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cullcheck-config.cmake ${PROJECT_BINARY_DIR}/cullcheck-config-version.cmake
        DESTINATION ${package})
