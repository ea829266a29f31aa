cull_module(report PUBLIC cull_analysis cull_io PRIVATE nlohmann_json::nlohmann_json)
