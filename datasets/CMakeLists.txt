cull_module(datasets PUBLIC cull_io)
add_subdirectory(recipes)
