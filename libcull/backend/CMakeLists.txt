find_package(Vulkan REQUIRED)

cull_module(backend PUBLIC cull_kernels cull_scene PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
cull_shaders(backend vulkan/reduce.comp vulkan/test.comp)
