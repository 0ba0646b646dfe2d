#pragma once

#include <deque>

#include "base/path_filter.hpp"
#include "net/tls.hpp"
#include "server/admission.hpp"
#include "server/event_queue.hpp"
#include "server/reloading.hpp"
#include "server/session.hpp"
#include "systems/hulls/hull.hpp"

namespace unmoor {

/// Runs a world for its clients. It belongs to the thread that ticks it.
class Server {
public:
    explicit Server(std::unique_ptr<World> world) : world_(std::move(world)) {
        private_paths.hide(share_folder());
        queue_events(*world_);
    }
    ~Server() { end_sessions(); }
    Server(const Server&) = delete;
    Server& operator=(const Server&) = delete;

    World& world() { return *world_; }
    /// The `owner` is the player whose own game this is.
    void accept(std::unique_ptr<net::Link> link, bool owner = false);
    /// From now on, those who connect to it are accepted, and have to pass `admission`.
    void listen_to(std::unique_ptr<net::Network> network) { network_ = std::move(network); }

    /// Takes the clients' messages, advances the world by one tick, and tells them what changed.
    Result<> tick();
    /// The same without advancing: terrain still loads and is sent.
    Result<> exchange();
    /// Takes the clients' last messages, lets them go, and saves.
    Result<> shut_down();
    /// Call it between two rounds once `reload` is due. If the mods have loaded, it replaces the server by one that has
    /// the world with them, and the same clients. After an error the world is saved, and there is no server.
    static Result<> finish_reload(std::unique_ptr<Server>& server);
    /// Whether time should stand still, since players are still coming back after a reload.
    bool awaits_players() const;

    /// Null unless that player is connected.
    const Session* find_session(std::string_view name) const;
    /// Empty if no owner is here.
    std::string owner_name() const;
    /// Whether they were here. They are gone by the end of the round, and at once unless it is their own doing.
    bool drop(std::string_view name, const std::string& reason);
    /// A line for everyone's chat, and the log.
    void announce(const std::string& line);
    /// How many times it has taken messages.
    u64 rounds() const { return rounds_; }
    u64 next_visit() { return ++visits_; }
    protocol::Load load() const;

    Admission admission;
    /// What a player is told of an error passes through it. Whoever starts listening adds the world's folder.
    PathFilter private_paths;
    /// A command has asked for it.
    bool wants_to_stop = false;
    PendingReload reload;

private:
    void receive();
    void send(std::span<const VolumeId> moved);
    void end_sessions();
    std::vector<Handover> hand_over_sessions();
    void take_over_sessions(std::vector<Handover> clients, const protocol::Reloaded& news);

    std::unique_ptr<World> world_;
    LagHistory lag_history_{*world_};
    std::unique_ptr<net::Network> network_;
    /// One that has ended is null until the end of `receive`.
    std::vector<std::unique_ptr<Session>> sessions_;
    /// The one whose messages are being acted on.
    const Session* speaking_ = nullptr;
    bool warned_of_save_ = false;
    u64 rounds_ = 0;
    u64 visits_ = 0;
    /// In rounds.
    u64 awaits_players_until_ = 0;
    /// The processor time of the latest ticks.
    std::deque<float> tick_ms_;
};

}  // namespace unmoor
