#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Opens what `storage` holds, or, without one, makes a world in memory from `settings`.
Result<std::unique_ptr<World>> open_world(std::shared_ptr<const Content> content, std::unique_ptr<Storage> storage,
                                          const WorldSettings& settings, const RunOptions& options);

/// Advances one tick. It fails only if saved terrain cannot be read.
Result<> tick_world(World& world);

/// Brings the light up to date and adds its changes to the events.
void settle_light(World& world, size_t budget = WorldLight::unlimited);

/// A digest of the tick, the loaded terrain, the groups, the entities and the players.
u64 hash_world(World& world);

}  // namespace unmoor
