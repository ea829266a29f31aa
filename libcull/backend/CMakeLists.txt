find_package(Vulkan REQUIRED)

cull_module(backend PUBLIC cull_kernels cull_scene PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
cull_shaders(backend vulkan/census.comp vulkan/clip.comp vulkan/fill.comp vulkan/gather.comp
             vulkan/halve.comp vulkan/reduce.comp vulkan/resolve.comp vulkan/set_up.comp
             vulkan/test.comp)
