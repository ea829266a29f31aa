find_package(Threads REQUIRED)
find_package(Vulkan REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(glslang REQUIRED CONFIG)
find_package(spirv_cross_core REQUIRED)

cull_module(shaders PUBLIC cull_backend
            PRIVATE glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-static
                    spirv-cross-core Vulkan::Headers ${CMAKE_DL_LIBS})

# What an engine includes to run the code that `prove` checks. They keep their folders.
set(kernel_headers
    bound.h choose_mip.h depth_encoding.h descend.h outline.h project.h pyramid_params.h reduce.h
    sample.h span.h test_bound.h test_params.h)
set(lane_headers arithmetic.h lanes.glsl lanes.h lanes.hlsl shared.h)
list(TRANSFORM kernel_headers PREPEND ${PROJECT_SOURCE_DIR}/libcull/kernels/)
list(TRANSFORM lane_headers PREPEND ${PROJECT_SOURCE_DIR}/raster/lanes/)
install(FILES ${kernel_headers} DESTINATION include/cullcheck/libcull/kernels COMPONENT kernels)
install(FILES ${lane_headers} DESTINATION include/cullcheck/raster/lanes COMPONENT kernels)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/shaders DESTINATION share/cullcheck COMPONENT kernels)

# The same headers, and the adapters' own code, are compiled into the library.
file(GLOB adapter_files CONFIGURE_DEPENDS adapter/*)
foreach(file IN LISTS kernel_headers lane_headers adapter_files)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  file(RELATIVE_PATH name ${PROJECT_SOURCE_DIR} ${file})
  file(READ ${file} text)
  string(APPEND entries "{\"${name}\", R\"shader(${text})shader\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded_files.inc @ONLY CONTENT "@entries@")
target_include_directories(cull_shaders PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(cull_shaders PRIVATE ENABLE_HLSL)  # glslang's headers ask for it.

if(CULLCHECK_FUZZERS)
  target_compile_options(cull_shaders PRIVATE -fno-sanitize=vptr) # glslang is built without RTTI.
endif()
