#include "server/server.hpp"

#include "sim/saving.hpp"
#include "sim/streaming.hpp"
#include "sim/tick.hpp"

namespace unmoor {

void Server::accept(std::unique_ptr<net::Link> link, bool owner) {
    sessions_.push_back(std::make_unique<Session>(*world_, hindsight_, std::move(link), owner));
}

Result<> Server::tick() {
    receive();
    UNMOOR_TRY(tick_world(*world_));
    send(world_->moved);
    return {};
}

Result<> Server::exchange() {
    receive();
    UNMOOR_TRY(admit_terrain(*world_));
    settle_light(*world_);
    send({});
    return {};
}

Result<> Server::shut_down() {
    for (const auto& session : sessions_) session->receive();
    sessions_.clear();
    return save_now(*world_);
}

const Session* Server::find_session(std::string_view name) const {
    for (const auto& session : sessions_) {
        if (session->player() && session->player()->record.name == name) return session.get();
    }
    return nullptr;
}

void Server::receive() {
    for (auto& session : sessions_) {
        if (!session->receive()) session.reset();
    }
    std::erase(sessions_, nullptr);
    for (const auto& session : sessions_) session->request_terrain();
}

void Server::send(std::span<const VolumeId> moved) {
    hindsight_.record(moved);
    const bool warn = world_->save_error && !warned_of_save_;
    warned_of_save_ = world_->save_error.has_value();
    for (const auto& session : sessions_) {
        if (warn) session->notify(world_->save_error->message);
        session->send_updates(moved);
    }
    world_->events.clear();
}

}  // namespace unmoor
