cull_module(truth PUBLIC cull_rays)
