#include "server/cheats.hpp"

#include "server/server.hpp"

namespace unmoor {

bool cheats_allowed(const World& world, const Server* server, const Actor& player) {
    return world.record.rules[rule::cheats] != 0 || (player.is_operator && server && server->owner_name().empty());
}

Result<> check_cheats(const World& world, const Server* server, const Actor& player) {
    if (cheats_allowed(world, server, player)) return {};
    return fail("cheats are off in this world; /rule cheats on allows them");
}

}  // namespace unmoor
