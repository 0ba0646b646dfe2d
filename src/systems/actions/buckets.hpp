#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Fills the held bucket from the source that the player looks at.
Result<> fill_bucket(World& world, Actor& player);
/// Pours the held bucket into a clicked block, or beside it on that face.
Result<> empty_bucket(const Site& clicked, Actor& player, Face face);

}  // namespace unmoor
