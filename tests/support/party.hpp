#pragma once

#include <list>

#include "client/client.hpp"
#include "server/server.hpp"
#include "support/worlds.hpp"
#include "systems/hulls/hull.hpp"

namespace unmoor::test {

/// A server, and real clients whose connections are treated as those of the network are.
class Party {
public:
    /// What a test can do to a connection.
    struct Wire {
        /// While set, the client takes nothing in.
        bool deaf = false;
        /// What the server finds waiting to be sent.
        size_t backlog = 0;
        /// Of all that the client has taken in.
        size_t bytes = 0;
    };
    struct Guest {
        std::shared_ptr<Wire> wire;
        Client client;
        Controls controls;
        /// While set, its client does not run.
        bool frozen = false;
        /// Why its connection ended.
        std::string fault;
    };
    struct Arrival {
        /// Empty for one that goes with the name.
        std::string key;
        std::string password;
        u64 latency_ms = 0;
    };

    explicit Party(std::unique_ptr<World> opened) : server(std::move(opened)) {}
    explicit Party(const std::string& generator) : Party(make_world(generator)) {}

    /// The client's end of a new connection.
    std::unique_ptr<net::Link> connect(const std::string& key, u64 latency_ms, const std::shared_ptr<Wire>& wire);
    Guest& knock(const std::string& name, const Arrival& how);
    /// Returns once it can move, or has been refused.
    Guest& join(const std::string& name, const Arrival& how);
    Guest& join(const std::string& name) { return join(name, {}); }
    /// Gives a command such as "op" about a name that no key holds, and joins with the code in the reply.
    Guest& join_after(const std::string& command, const std::string& name, Arrival how);
    Guest& join_after(const std::string& command, const std::string& name) { return join_after(command, name, {}); }
    Guest& join_at(std::string_view name, WorldPos feet);
    void leave(const Guest& guest);
    void run(int ticks);
    /// Lets all that is on its way arrive, while no time passes in the world.
    void settle();
    /// Returns all the chat and notices that it has had by the time of the answer.
    std::string say(Guest& guest, const std::string& words);
    static std::string heard(Guest& guest);
    Result<std::string> console(const std::string& line);
    /// Aims at a point, with one of that item in the hand, and clicks the right button.
    void use(const std::string& name, Guest& guest, WorldPos point, const std::string& item);
    Actor& player(const std::string& name) { return world.players.at(name); }

    Server server;
    World& world = server.world();
    std::list<Guest> guests;

private:
    std::shared_ptr<std::atomic<u64>> clock_ = std::make_shared<std::atomic<u64>>(0);
};

/// All that the client has of terrain and groups is as the world has it, and it has all terrain in its view.
void expect_replica_matches(const Client& client, World& world);

}  // namespace unmoor::test
