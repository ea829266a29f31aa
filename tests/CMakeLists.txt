find_package(GTest REQUIRED)
include(GoogleTest)

# Makes the program test_<name> from the tests in some folders. Few programs keep a unity build
# quick, since each compiles the same library templates; so a file's own names must not recur in
# its program.
function(cull_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  list(TRANSFORM arg_FOLDERS APPEND /*_test.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} cull_datasets
                                             nlohmann_json::nlohmann_json GTest::gmock_main)
  if(cull_report IN_LIST arg_LIBRARIES)
    add_dependencies(test_${name} cullcheck)
    target_compile_definitions(test_${name} PRIVATE CULLCHECK_PROGRAM="$<TARGET_FILE:cullcheck>"
                                                    CULLCHECK_SOURCE="${PROJECT_SOURCE_DIR}")
  endif()
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST)
  set(taken ${taken} ${sources} PARENT_SCOPE)
endfunction()

cull_tests(inputs FOLDERS datasets io paths scene LIBRARIES cull_io draco meshoptimizer webp)
cull_tests(culling FOLDERS analysis culling device peers raster truth
                   LIBRARIES cull_report cull_peers)
cull_tests(methods FOLDERS cells queries shaders LIBRARIES cull_report)
cull_tests(commands FOLDERS capture cli golden outputs report sweep LIBRARIES cull_report)

file(GLOB_RECURSE left_out CONFIGURE_DEPENDS *_test.cpp)
list(REMOVE_ITEM left_out ${taken})
if(left_out)
  message(FATAL_ERROR "No test program has the folder of ${left_out}")
endif()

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
