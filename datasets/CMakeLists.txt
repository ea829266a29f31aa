cull_module(datasets PUBLIC cull_io)
