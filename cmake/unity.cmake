# Most of the compile time goes into library headers, so with CMAKE_UNITY_BUILD each target is
# compiled as one unit. This keeps out the sources that configure a header through macros, which
# would affect the sources after them.
function(cull_separate_from_unity folder)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
      file(STRINGS ${source} macros REGEX "^#(include .*one_lane\\.h|define .*_IMPLEMENTATION)")
      if(macros OR source MATCHES "(\\.simd|_lane)\\.cpp$")
        set_source_files_properties(${source} DIRECTORY ${folder}
                                    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
      endif()
    endforeach()
  endforeach()
  get_property(children DIRECTORY ${folder} PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    cull_separate_from_unity(${child})
  endforeach()
endfunction()
