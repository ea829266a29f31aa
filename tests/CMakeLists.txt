find_package(GTest REQUIRED)
include(GoogleTest)

# Makes the program test_<folder> from the tests in that folder.
function(cull_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
  if(sources)
    add_executable(test_${folder} ${sources})
    target_link_libraries(test_${folder} PRIVATE ${ARGN} GTest::gmock_main)
    gtest_discover_tests(test_${folder} DISCOVERY_MODE PRE_TEST)
  endif()
endfunction()

cull_tests(scene cull_scene)
cull_tests(io cull_datasets cull_io nlohmann_json::nlohmann_json draco meshoptimizer webp)
cull_tests(paths cull_io)
cull_tests(datasets cull_datasets)
cull_tests(raster cull_raster)
cull_tests(culling cull_analysis cull_datasets)
cull_tests(analysis cull_analysis cull_datasets)
cull_tests(report cull_report cull_datasets nlohmann_json::nlohmann_json)
cull_tests(peers cull_peers)

# Every other folder tests a feature through both the library and the command.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
foreach(folder IN LISTS folders)
  if(NOT TARGET test_${folder})
    cull_tests(${folder} cull_report cull_datasets nlohmann_json::nlohmann_json)
    add_dependencies(test_${folder} cullcheck)
    target_compile_definitions(test_${folder} PRIVATE CULLCHECK_PROGRAM="$<TARGET_FILE:cullcheck>"
                                                      CULLCHECK_SOURCE="${PROJECT_SOURCE_DIR}")
  endif()
endforeach()

get_property(simd_objects GLOBAL PROPERTY CULL_SIMD_OBJECTS)
add_test(NAME InstructionSets.ShareNoFunction
         COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} "-DOBJECTS=${simd_objects}"
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/raster/simd_symbols.cmake)

if(CULLCHECK_PYTHON)
  file(GLOB files CONFIGURE_DEPENDS python/test_*.py)
  foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    add_test(NAME Python.${name} COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${file})
    set_tests_properties(Python.${name} PROPERTIES TIMEOUT 600 COST 100 ENVIRONMENT
      "PYTHONPATH=${PROJECT_BINARY_DIR}/python;CULLCHECK_PROGRAM=$<TARGET_FILE:cullcheck>")
  endforeach()
endif()

add_subdirectory(capture/program)
add_subdirectory(fuzz)
