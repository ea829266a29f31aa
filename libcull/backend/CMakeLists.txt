find_package(Vulkan REQUIRED)
find_program(GLSLANG NAMES glslangValidator glslang REQUIRED)

cull_module(backend PUBLIC cull_kernels cull_scene PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})

# The shaders are embedded. They are not run through spirv-opt, which can drop `precise`.
foreach(shader reduce test)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/spirv/${shader}.h)
  add_custom_command(
    OUTPUT ${header}
    COMMAND ${GLSLANG} --quiet --target-env vulkan1.1 -I${PROJECT_SOURCE_DIR} --vn ${shader}_spirv
            --depfile ${header}.d -o ${header} ${CMAKE_CURRENT_SOURCE_DIR}/vulkan/${shader}.comp
    DEPENDS vulkan/${shader}.comp
    DEPFILE ${header}.d)
  target_sources(cull_backend PRIVATE ${header})
endforeach()
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv)
target_include_directories(cull_backend SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
