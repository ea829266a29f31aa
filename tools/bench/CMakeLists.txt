# The tests use the peers too.
if(CULLCHECK_BENCHMARKS OR CULLCHECK_TESTS)
  add_subdirectory(peers)
endif()

if(CULLCHECK_BENCHMARKS)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(cullcheck-bench ${sources})
  target_link_libraries(cullcheck-bench PRIVATE cull_peers cull_report cull_datasets CLI11::CLI11)
  add_dependencies(cullcheck-bench cullcheck)
  # It is rebuilt after every change being timed, and its sources share their slow headers.
  set_target_properties(cullcheck-bench PROPERTIES UNITY_BUILD ON)
  set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)
endif()
