find_package(embree REQUIRED)
find_package(Vulkan REQUIRED)

cull_module(peers PUBLIC cull_backend cull_rays PRIVATE embree Vulkan::Headers)
cull_shaders(peers draw_vertex.vert draw_fragment.frag read_samples.comp atomic_an_item.comp)
