#pragma once

#include "server/session.hpp"

namespace unmoor {

/// Runs a world for its clients. It belongs to the thread that ticks it.
class Server {
public:
    explicit Server(std::unique_ptr<World> world) : world_(std::move(world)) {}

    World& world() { return *world_; }
    /// The `owner` is the player whose own game this is.
    void accept(std::unique_ptr<net::Link> link, bool owner = false);

    /// Takes the clients' messages, advances the world by one tick, and tells them what changed.
    Result<> tick();
    /// The same without advancing: terrain still loads and is sent.
    Result<> exchange();
    /// Takes the clients' last messages, lets them go, and saves.
    Result<> shut_down();

    /// Null unless that player is connected.
    const Session* find_session(std::string_view name) const;

private:
    void receive();
    void send(std::span<const VolumeId> moved);

    std::unique_ptr<World> world_;
    Hindsight hindsight_{*world_};
    std::vector<std::unique_ptr<Session>> sessions_;
    bool warned_of_save_ = false;
};

}  // namespace unmoor
