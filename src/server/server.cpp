#include "server/server.hpp"

#include <numeric>

#include "base/log.hpp"
#include "base/process.hpp"
#include "base/profile.hpp"
#include "game/tick.hpp"
#include "server/chat_outbox.hpp"
#include "systems/cues/cues.hpp"
#include "world/mods.hpp"
#include "world/saving.hpp"
#include "world/streaming.hpp"

namespace unmoor {

namespace {

/// Bytes of terrain in a tick, for one client and for all.
constexpr size_t most_terrain = size_t{1} << 20U;
constexpr size_t all_terrain = size_t{3} << 20U;
/// Of those that have connected and not yet entered the world.
constexpr i64 max_strangers = 256;
constexpr size_t measured_ticks = 60 * ticks_per_second;

}  // namespace

void Server::accept(std::unique_ptr<net::Link> link, bool owner) {
    sessions_.push_back(std::make_unique<Session>(*this, lag_history_, std::move(link), owner));
}

Result<> Server::tick() {
    UNMOOR_ZONE("server tick");
    // Asking the kernel for a thread's time takes a fifth of an idle tick, and a scene runs those back to back.
    const auto clock = world_->options.lockstep ? steady_seconds : thread_seconds;
    const double start = clock();
    receive();
    UNMOOR_TRY(tick_world(*world_));
    send(world_->moved);
    tick_ms_.push_back(static_cast<float>(1000.0 * (clock() - start)));
    if (tick_ms_.size() > measured_ticks) tick_ms_.pop_front();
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
    network_.reset();
    receive();
    for (const auto& session : sessions_) {
        if (!session->is_owner()) session->dismiss("the server has stopped");
    }
    end_sessions();
    if (world_->options.mods) world_->options.mods->finish(*world_);
    return save_now(*world_);
}

void Server::end_sessions() {
    // Each may speak to the rest as it goes.
    for (auto& session : sessions_) session.reset();
    sessions_.clear();
}

const Session* Server::find_session(std::string_view name) const {
    for (const auto& session : sessions_) {
        if (session && session->player() && session->player()->record.name == name) return session.get();
    }
    return nullptr;
}

std::string Server::owner_name() const {
    for (const auto& session : sessions_) {
        if (session && session->is_owner() && !session->name().empty()) return session->name();
    }
    return {};
}

bool Server::drop(std::string_view name, const std::string& reason) {
    const Session* found = find_session(name);
    if (!found) return false;
    std::unique_ptr<Session>& session = *std::ranges::find(sessions_, found, &std::unique_ptr<Session>::get);
    session->dismiss(reason);
    if (found != speaking_) session.reset();
    return true;
}

void Server::announce(const std::string& line) {
    log::info("{}", line);
    for (const auto& session : sessions_) {
        if (session && session->player()) session->hear(line);
    }
}

protocol::Load Server::load() const {
    if (tick_ms_.empty()) return {};
    std::vector<float> times(tick_ms_.begin(), tick_ms_.end());
    const auto slow = times.begin() + std::ssize(times) * 99 / 100;
    std::ranges::nth_element(times, slow);
    return {std::reduce(times.begin(), times.end()) / static_cast<float>(times.size()), *slow,
            static_cast<float>(resident_megabytes())};
}

void Server::receive() {
    UNMOOR_ZONE("server receive");
    ++rounds_;
    const auto is_stranger = [](const auto& session) { return session && !session->has_place(); };
    const auto is_nameless = [](const auto& session) { return session && session->name().empty(); };
    for (auto& link : network_ ? network_->take_arrivals() : std::vector<std::unique_ptr<net::Link>>()) {
        if (std::ranges::count_if(sessions_, is_stranger) >= max_strangers) {
            // One who has been admitted, and whose files are on their way, goes last.
            const auto nameless = std::ranges::find_if(sessions_, is_nameless);
            (nameless != sessions_.end() ? nameless : std::ranges::find_if(sessions_, is_stranger))->reset();
        }
        accept(std::move(link));
    }
    for (auto& session : sessions_) {
        speaking_ = session.get();
        if (session && !session->receive()) session.reset();
    }
    speaking_ = nullptr;
    std::erase(sessions_, nullptr);
    for (const auto& session : sessions_) session->request_terrain();
}

void Server::send(std::span<const VolumeId> moved) {
    UNMOOR_ZONE("server send");
    sessions_.empty() ? lag_history_.forget() : lag_history_.record(moved);
    const bool warn = world_->save_error && !warned_of_save_;
    warned_of_save_ = world_->save_error.has_value();
    const std::vector<ChatOutbox::Entry> errors = std::exchange(world_->get<ChatOutbox>().errors, {});
    for (const auto& session : sessions_) {
        if (warn) session->notify(world_->save_error->message);
        for (const auto& [player, words] : errors) {
            if (session->player() && session->name() == player) session->hear(words, true);
        }
        session->send_updates(moved, std::min(most_terrain, all_terrain / sessions_.size()));
    }
    world_->get<EventQueue>().events.clear();
    world_->get<EventQueue>().swapped.clear();
    forget_told_cues(*world_);
}

}  // namespace unmoor
