find_library(CSV_LIBRARY csv REQUIRED)

cull_module(io PUBLIC cull_scene PRIVATE ${CSV_LIBRARY})
