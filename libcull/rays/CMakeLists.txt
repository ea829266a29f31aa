find_package(embree REQUIRED)

cull_module(rays PUBLIC cull_scene PRIVATE embree)
target_compile_definitions(cull_rays PUBLIC CULL_EMBREE_MAJOR=${embree_VERSION_MAJOR})
