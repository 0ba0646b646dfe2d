#include "script/stage.hpp"

#include "net/loopback.hpp"
#include "server/known_names.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Enough to play, and cheap. A screenshot sets its own.
constexpr int view_distance = 48;

}  // namespace

Result<> Stage::step() {
    if (stop_requested()) return fail("stopped by a signal");
    for (auto& [name, actor] : actors_) {
        UNMOOR_TRY(actor.client.receive());
        actor.client.tick(actor.controls);
    }
    *clock_ms_ += 1000 / ticks_per_second;
    UNMOOR_TRY(server_->tick());
    if (fault) return *std::exchange(fault, std::nullopt);
    return {};
}

Result<Stage::Puppet*> Stage::join(const std::string& name, const Arrival& arrival) {
    const auto [at, latency_ms, is_operator] = arrival;
    UNMOOR_TRY(KnownNames(world()).check(name));
    if (actors_.contains(name)) return fail("{} is here already", name);
    if (at && !world().players.contains(name)) {
        UNMOOR_LET(player, enroll_player(world(), name));
        place_actor(world(), *player, footing_at(world(), *at));
    }
    auto [near_end, far_end] = net::make_loopback({latency_ms > 0 ? clock_ms_ : nullptr, latency_ms});
    server_->accept(std::move(far_end), is_operator);
    Puppet& actor =
        actors_.emplace(name, Puppet{++visits_, latency_ms, Client(std::move(near_end), name, view_distance)})
            .first->second;
    if (const auto ready = catch_up(actor); !ready) {
        actors_.erase(name);
        return ready.error();
    }
    return &actor;
}

Result<> Stage::round_trip(Puppet& actor) {
    actor.client.flush();
    *clock_ms_ += actor.latency_ms / 2;
    UNMOOR_TRY(server_->exchange());
    *clock_ms_ += actor.latency_ms / 2;
    return actor.client.receive();
}

Result<> Stage::catch_up(Puppet& actor) {
    // In lockstep the server sends a whole view at once. It is the view around the player as the server has it,
    // and on a fast deck the client, which draws the past, may be a section behind.
    UNMOOR_TRY(round_trip(actor));
    return actor.client.can_move() ? Result<>() : round_trip(actor);
}

Result<> Stage::leave(const std::string& name) {
    *clock_ms_ += actors_.at(name).latency_ms / 2;
    actors_.erase(name);
    return server_->exchange();
}

Result<> Stage::close() {
    while (!actors_.empty()) {
        *clock_ms_ += actors_.begin()->second.latency_ms / 2;
        actors_.erase(actors_.begin());
    }
    return server_->shut_down();
}

Stage::Puppet* Stage::find_puppet(const std::string& name) {
    const auto found = actors_.find(name);
    return found == actors_.end() ? nullptr : &found->second;
}

}  // namespace unmoor
