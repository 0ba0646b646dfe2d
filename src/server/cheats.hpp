#pragma once

#include "world/world.hpp"

// A cheat is any way to give, teleport, change mode or change the world that ordinary play does not have.

namespace unmoor {

class Server;

/// Whether the world's rule `cheats` is on, or the player is an operator of a dedicated server and so is exempt from
/// it. Most cheats also need an operator, which the caller checks. `server` is null where there is only a world.
bool cheats_allowed(const World& world, const Server* server, const Actor& player);
/// The same, with a refusal for an operator to read.
Result<> check_cheats(const World& world, const Server* server, const Actor& player);

}  // namespace unmoor
