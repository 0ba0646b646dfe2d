#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Whether a folder holds a world file, sound or not.
bool holds_world(const fs::path& folder);

/// Opens the world in a folder. If the folder is missing or empty, a world is first made there from `settings`.
/// Anything else that is not a sound world is refused, and left as it is.
Result<std::unique_ptr<World>> open_world_folder(const fs::path& folder, std::shared_ptr<const Content> content,
                                                 const WorldSettings& settings, const RunOptions& options);

}  // namespace unmoor
