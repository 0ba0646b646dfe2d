#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Opens what `storage` holds, or, without one, makes a world in memory from `settings`.
Result<std::unique_ptr<World>> open_world(std::shared_ptr<const Content> content, std::unique_ptr<Storage> storage,
                                          const WorldSettings& settings, const RunOptions& options);

}  // namespace unmoor
