#pragma once

#include "script/mailbox.hpp"
#include "script/scene.hpp"
#include "server/server.hpp"

namespace unmoor {

/// A world as scripts know it. In a scene it has a server and scripted players, which are stepped in lockstep.
class Stage {
public:
    struct Puppet {
        /// Tells one visit of a name from the next.
        u64 visit = 0;
        u64 latency_ms = 0;
        Client client;
        Controls controls;
        std::unique_ptr<Camera> camera;
        /// The code of the language that they read; empty for English.
        std::string language;
    };

    struct Arrival {
        /// Where a new player starts, if not at the spawn.
        std::optional<WorldPos> at;
        /// Of a round trip.
        u64 latency_ms = 0;
        /// Claims and permissions hold back a player who is not.
        bool is_operator = true;
    };

    explicit Stage(std::unique_ptr<World> world)
        : world_(*world), server_(std::make_unique<Server>(std::move(world))) {}
    /// For one that is served elsewhere, which only `world` and `find_puppet` may be asked about.
    explicit Stage(World& world) : world_(world) {}

    Server& server() { return *server_; }
    World& world() { return world_; }

    /// One tick of every client, then one of the server.
    Result<> step();
    /// Connects a real client, and returns once it can move.
    Result<Puppet*> join(const std::string& name, const Arrival& arrival);
    /// Lets messages flow, with the world standing still, until the actor knows all that is around it.
    Result<> catch_up(Puppet& actor);
    Result<> leave(const std::string& name);
    /// Everyone leaves, and the world is saved.
    Result<> close();

    /// Null if that player is not here.
    Puppet* find_puppet(const std::string& name);

    lua::Mailbox mailbox;
    /// The first error in a callback of the scene, which the step ends with.
    std::optional<Error> fault;

private:
    Result<> round_trip(Puppet& actor);

    World& world_;
    std::unique_ptr<Server> server_;
    std::shared_ptr<std::atomic<u64>> clock_ms_ = std::make_shared<std::atomic<u64>>(0);
    std::map<std::string, Puppet> actors_;
    u64 visits_ = 0;
};

}  // namespace unmoor
