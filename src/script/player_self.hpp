#pragma once

#include "script/api.hpp"

namespace unmoor::lua {

/// `self` in a player's method, on both sides of its connection.
struct PlayerSelf {
    explicit PlayerSelf(const Call& call)
        : handle(self_of(call, player_type)),
          name(handle.name.data()),
          stage(stage_of(call, handle)),
          world(stage.world()),
          actor(present(stage.find_actor(name))),
          player(world.players.at(name)) {}

    Stage::Actor& present(Stage::Actor* found) const {
        if (!found || found->visit != handle.id) throw ScriptError(name + " has left");
        return *found;
    }
    ItemId item(const Value& value) const { return item_of(*world.content, value); }
    /// The client hears at once of what a script did to its player.
    int changed() const {
        world.unsaved.players.insert(name);
        if (actor.latency_ms == 0) must(stage.catch_up(actor));
        return 0;
    }
    /// Has the client send a message, and waits for the answer.
    int ask(const protocol::ToServer& message) const {
        actor.client.send(message);
        must(stage.catch_up(actor));
        return 0;
    }

    const Handle& handle;
    std::string name;
    Stage& stage;
    World& world;
    Stage::Actor& actor;
    Player& player;
};

}  // namespace unmoor::lua
