cull_module(analysis PUBLIC cull_methods cull_truth PRIVATE cull_datasets)
