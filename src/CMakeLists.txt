unmoor_layer(base LINKS spdlog::spdlog)
unmoor_layer(content USES base LINKS nlohmann_json::nlohmann_json)
unmoor_layer(voxel USES content)
unmoor_layer(model USES voxel)
