#pragma once

#include "server/commands.hpp"
#include "server/server.hpp"
#include "support/worlds.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor::test {

/// A server with a little of everything in a void. It is made afresh now and then, since inputs leave their marks.
inline Server& shared_yard() {
    static std::unique_ptr<Server> server;
    static int uses = 0;
    if (uses++ % 50 != 0) return *server;
    server = std::make_unique<Server>(make_world("void"));
    World& world = server->world();
    world.record.settings.mode = GameMode::creative;
    fill(world, {{-12, -2, -12}, {12, -1, 12}}, "stone");
    for (int x = -3; const char* name : {"chest", "furnace", "oak_sign", "crafting_table", "helm", "tnt", "torch"}) {
        fill(world, CellBox::at({x++, 0, 2}), name);
    }
    build(world, {{2, 0, -2}, {3, 1, -1}}, "oak_planks");
    for (const char* line : {"vehicle car -6 1 -6", "fluid water_source 8 9 0 9", "spawn sheep 0 0 6"}) {
        ok(run_command({world}, line));
    }
    place_actor(world, *ok(enroll_player(world, "ann")), footing_at(world, {0.5, 0.0, 0.5}));
    return *server;
}

}  // namespace unmoor::test
