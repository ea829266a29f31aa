# Makes the static library cull_<name> from the sources in and below the current folder.
function(cull_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "\\.simd\\.cpp$")
  add_library(cull_${name} STATIC ${sources})
  target_include_directories(cull_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(cull_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# Adds each *.simd.cpp of the current folder to cull_<name> once for every instruction set.
# They are always optimised: a library function left out of line would be compiled for that set,
# and the linker could hand it to callers on any processor.
function(cull_simd_sources name)
  set(sets scalar simd128)
  set(listed simd128)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND sets avx2 avx512)
    set(listed avx2)
  endif()
  set(scalar_flags -DCULL_LANES=1)
  set(simd128_flags -DCULL_LANES=4)
  set(avx2_flags -DCULL_LANES=8 -mavx2)
  set(avx512_flags -DCULL_LANES=16 -mavx512f -mavx512dq -mavx512bw -mavx512vl)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.simd.cpp)
  foreach(set IN LISTS sets)
    set(target cull_${name}_${set})
    add_library(${target} OBJECT ${sources})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_options(${target} PRIVATE -O2 -DCULL_TARGET=${set} ${${set}_flags})
    # Editors and clang-tidy would otherwise go through the same source once for each set.
    if(NOT set STREQUAL listed)
      set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    target_sources(cull_${name} PRIVATE $<TARGET_OBJECTS:${target}>)
    set_property(GLOBAL APPEND PROPERTY CULL_SIMD_OBJECTS $<TARGET_OBJECTS:${target}>)
  endforeach()
endfunction()

# Compiles each shader file NAME.STAGE to the array NAME_spirv in <spirv/NAME.h>, for cull_<name>.
# They are not run through spirv-opt, which can drop `precise`.
function(cull_shaders name)
  find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)
  foreach(shader IN LISTS ARGN)
    get_filename_component(stem ${shader} NAME_WE)
    set(header ${CMAKE_CURRENT_BINARY_DIR}/spirv/${stem}.h)
    add_custom_command(
      OUTPUT ${header}
      COMMAND ${GLSLANG} --quiet --target-env vulkan1.1 -I${PROJECT_SOURCE_DIR} --vn ${stem}_spirv
              --depfile ${header}.d -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/${shader}
      DEPENDS ${shader}
      DEPFILE ${header}.d)
    target_sources(cull_${name} PRIVATE ${header})
  endforeach()
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv)
  target_include_directories(cull_${name} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
