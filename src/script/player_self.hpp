#pragma once

#include "script/api.hpp"

namespace unmoor::lua {

/// `self` in a player's method, as the server knows them. They may be offline, unless a scene has joined them.
struct PlayerSelf {
    explicit PlayerSelf(const Call& call)
        : handle(self_of(call, player_type)),
          name(handle.name.data()),
          stage(stage_of(call, handle)),
          world(stage.world()),
          player(world.players.at(name)),
          in_callback(scene_of(call).lua.is_in_callback()) {
        if (handle.id != 0) present();
    }

    Stage::Puppet& present() const {
        Stage::Puppet* found = stage.find_puppet(name);
        if (!found || (handle.id != 0 && found->visit != handle.id)) throw ScriptError(name + " has left");
        return *found;
    }

    ItemId item(const Value& value) const { return item_of(*world.content, value); }

    /// A scripted client hears at once of what the scene did to its player.
    int changed() const {
        Stage::Puppet* actor = stage.find_puppet(name);
        if (actor && actor->latency_ms == 0 && !in_callback) must(stage.catch_up(*actor));
        return 0;
    }

    const Handle& handle;
    std::string name;
    Stage& stage;
    World& world;
    Actor& player;
    bool in_callback;
};

/// The same for one whom a scene has joined, on both sides of the connection.
struct PuppetSelf : PlayerSelf {
    explicit PuppetSelf(const Call& call) : PlayerSelf(call), actor(present()) {}

    /// Has the client send a message, and waits for the answer.
    int ask(const protocol::ToServer& message) const {
        actor.client.send(message);
        must(stage.catch_up(actor));
        return 0;
    }

    Stage::Puppet& actor;
};

}  // namespace unmoor::lua
