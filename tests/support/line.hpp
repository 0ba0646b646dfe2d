#pragma once

#include "client/client.hpp"
#include "net/loopback.hpp"
#include "server/server.hpp"
#include "support/worlds.hpp"
#include "systems/hulls/hull.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor::test {

/// A server and one real client, "ann", on a connection that the test can slow down and stall.
class Line {
public:
    Line(const std::string& generator, u64 latency_ms, bool owner = false)
        : server(make_world(generator)), client(connect(latency_ms, owner), "ann", 48) {}

    void put(WorldPos feet) { place_actor(world, ann, footing_at(world, feet)); }
    void run(int ticks) {
        for (; ticks > 0; --ticks) {
            ok(client.receive());
            client.tick(controls);
            *clock_ += 50;
            ok(server.tick());
        }
    }
    int corrections() const {
        const Session* session = server.find_session("ann");
        return session ? session->corrections() : 0;
    }

    /// While set, packets wait: those to the server, and those to the client.
    bool stall_up = false;
    bool stall_down = false;

private:
    class Valve final : public net::Link {
    public:
        Valve(std::unique_ptr<net::Link> link, const bool& shut) : link_(std::move(link)), shut_(shut) {}
        void send(Bytes packet) override { link_->send(std::move(packet)); }
        std::optional<Bytes> receive() override { return shut_ ? std::nullopt : link_->receive(); }
        bool closed() const override { return link_->closed(); }

    private:
        std::unique_ptr<net::Link> link_;
        const bool& shut_;
    };

    std::unique_ptr<net::Link> connect(u64 latency_ms, bool owner) {
        auto [near_end, far_end] = net::make_loopback({clock_, latency_ms});
        server.accept(std::make_unique<Valve>(std::move(far_end), stall_up), owner);
        return std::make_unique<Valve>(std::move(near_end), stall_down);
    }

    std::shared_ptr<std::atomic<u64>> clock_ = std::make_shared<std::atomic<u64>>(0);

public:
    Server server;
    World& world = server.world();
    Actor& ann = *ok(enroll_player(world, "ann"));
    Client client;
    Controls controls;
};

}  // namespace unmoor::test
