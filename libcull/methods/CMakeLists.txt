find_package(tomlplusplus REQUIRED)

cull_module(methods PUBLIC cull_backend PRIVATE cull_recipe_texts tomlplusplus::tomlplusplus)
