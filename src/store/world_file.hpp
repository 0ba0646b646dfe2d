#pragma once

#include "world/world.hpp"

namespace unmoor {

constexpr std::string_view world_file_name = "world.sqlite";
constexpr std::string_view server_key_name = "server-key.pem";
/// What a server keeps beside it: its settings, its list of mods, the names that it knows, and its key.
constexpr std::array<std::string_view, 4> server_file_names{"server.json", "mods.json", "players.json",
                                                            server_key_name};

/// Whether a folder holds a world file, sound or not.
bool holds_world(const fs::path& folder);

/// Opens the world in a folder. If the folder is missing or empty, a world is first made there from `settings`.
/// Anything else that is not a world is refused, and left as it is. A damaged record is named in the log, and restored
/// from a backup or set aside. The world's own content may have stand-ins for what `content` lacks.
Result<std::unique_ptr<World>> open_world_folder(const fs::path& folder, std::shared_ptr<const Content> content,
                                                 const WorldSettings& settings, const RunOptions& options);

}  // namespace unmoor
