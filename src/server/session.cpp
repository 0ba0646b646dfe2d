#include "server/session.hpp"

#include "base/log.hpp"
#include "model/view.hpp"
#include "server/build_importer.hpp"
#include "server/cheats.hpp"
#include "server/server.hpp"
#include "systems/actions/hands.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/drag/drag.hpp"
#include "systems/exploring/exploring.hpp"
#include "systems/machines/link_tool.hpp"
#include "systems/menus/menus.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Bytes. With more of a backlog than the first, no terrain is sent.
constexpr size_t short_backlog = 2048;
constexpr size_t least_terrain_budget = 8192;

}  // namespace

Session::Session(Server& server, const LagHistory& lag_history, std::unique_ptr<net::Link> link, bool owner)
    : server_(server), world_(server.world()), link_(std::move(link)), owner_(owner), moves_(world_, lag_history) {
    if (!link_->peer_key().empty()) rate_limiter_.emplace();
}

Session::~Session() {
    if (!player_) return;
    player_->erase<Hands>();
    disconnect_player(world_, *player_);
    if (rate_limiter_) server_.announce(text("{} left", player_->record.name));
}

bool Session::is_operator() const {
    return owner_ || server_.admission.is_operator(player_->record.name);
}

bool Session::may_cheat() const {
    return is_operator() && cheats_allowed(world_, &server_, *player_);
}

void Session::review_rights() {
    player_->is_operator = is_operator();
    if (player_->get<DragState>().on && !may_cheat()) set_drag_mode(world_, *player_, false);
    player_->get<LinkState>().on = player_->get<LinkState>().on && may_cheat();
    const OpenMenu& menu = player_->get<OpenMenu>();
    if (menu.has_block() && !may_change(world_, player_->agent(), menu.volume, menu.cell)) {
        close_menu(world_, *player_);
    }
    if (!may_stay_seated(world_, *player_)) leave_seat(world_, *player_);
    if (!player_->is_operator || !world_.storage) return;
    for (const std::string& finding : world_.storage->take_findings()) {
        hear("In this world, " + printable(server_.private_paths(finding)));
    }
}

bool Session::receive() {
    const bool has_greeted = player_ || upload_ || is_rejoining();
    Result<> outcome = rate_limiter_ ? rate_limiter_->review(has_greeted, link_->backlog()) : Result<>();
    if (outcome) outcome = enter_after_upload();
    if (player_) review_rights();
    while (outcome && !dismissed_) {
        const std::optional<Bytes> packet = link_->receive();
        if (!packet) break;
        outcome = handle_packet(*packet);
    }
    if (!outcome) dismiss(outcome.error().message);
    if (importer_ && !dismissed_) importer_->update();
    if (link_->closed() && !link_->fault().empty()) dismiss(link_->fault());
    return !dismissed_ && !link_->closed();
}

void Session::dismiss(const std::string& reason) {
    if (std::exchange(dismissed_, true)) return;
    log::info("dropped {}: {}",
              player_         ? player_->record.name
              : rate_limiter_ ? link_->peer_address()
                              : "a client",
              reason);
    protocol::write(outgoing_, protocol::Refused{server_.private_paths(reason)});
    link_->send(outgoing_.take());
}

void Session::request_terrain() {
    if (!player_) return;
    replication_.request_terrain(world_, *player_);
    replication_.request_groups(world_, *player_);
}

void Session::send_updates(std::span<const VolumeId> moved, size_t share) {
    if (upload_ && !player_ && !dismissed_) {
        upload_->send(link_->backlog(), share, outgoing_);
        if (!outgoing_.empty()) link_->send(outgoing_.take());
    }
    if (!player_ || dismissed_) return;
    // What is left of the last tick's terrain would hold up this tick's poses, so it is sent less from now on.
    const bool is_behind = link_->backlog() > short_backlog;
    terrain_budget_ =
        std::max(least_terrain_budget, is_behind ? terrain_budget_ / 2 : std::min(share, terrain_budget_ + share / 8));
    if (!rate_limiter_) terrain_budget_ = world_.options.lockstep ? std::numeric_limits<size_t>::max() : share;
    moves_.watch(*player_);
    charting_.update(world_, *player_, outgoing_);
    cues_.update(world_, *player_, outgoing_);
    const protocol::Rights rights{.cheats = cheats_allowed(world_, &server_, *player_),
                                  .noclip = may_noclip(),
                                  .whole_map = sees_whole_map(world_, *player_),
                                  .difficulty = world_.record.rules.difficulty(),
                                  .raids = world_.record.rules[rule::raids] != 0};
    replication_.update(world_, *player_, rights, moved, outgoing_);
    link_->send(outgoing_.take());
    if (!is_behind) replication_.send_sections(world_, terrain_budget_, outgoing_);
    if (!outgoing_.empty()) link_->send(outgoing_.take());
}

void Session::notify(const std::string& words) {
    if (player_) protocol::write(outgoing_, protocol::Notice{server_.private_paths(words)});
}

template <class Message>
Result<> Session::handle(const Message& message) {
    return importer_->take(message);
}

Result<> Session::handle_packet(ByteSpan packet) {
    // It was meant for the world before a reload.
    if (rejoining_ == Rejoining::awaits_hello && !protocol::version_of(packet)) return {};
    if (const std::optional<u32> spoken = protocol::version_of(packet); spoken && spoken != protocol::version) {
        return fail("the {} is too old: the server speaks protocol {}, and the client {}",
                    *spoken < protocol::version ? "client" : "server", protocol::version, *spoken);
    }
    if (rate_limiter_) UNMOOR_TRY(rate_limiter_->hear(1.0));
    UNMOOR_LET(messages, protocol::read_from_client(packet));
    for (const protocol::ToServer& message : messages) {
        if (dismissed_) break;
        if (std::holds_alternative<protocol::Move>(message) || std::holds_alternative<protocol::Steer>(message)) {
            rejoining_ = Rejoining::no;
        }
        if (rate_limiter_) {
            UNMOOR_TRY(
                rate_limiter_->hear(std::holds_alternative<protocol::Say>(message) ? rate_limits.line_cost : 1.0));
        }
        if (std::holds_alternative<protocol::Hello>(message) == (player_ || upload_)) {
            return fail("a client says hello first, and once");
        }
        // While its files come, a client has no player to act with.
        if (upload_ && !player_ && !std::holds_alternative<protocol::AskFiles>(message)) continue;
        UNMOOR_TRY(std::visit([&](const auto& body) { return handle(body); }, message));
    }
    return {};
}

Result<> Session::handle(const protocol::Hello& hello) {
    UNMOOR_TRY(check_player_name(hello.name));
    UNMOOR_TRY(admit(hello));
    if (rate_limiter_ && !upload_) {
        protocol::write(outgoing_, upload_.emplace(world_, hello).welcome());
        return {};
    }
    // Whoever holds the key may take over from a connection that has not yet been found dead.
    if (rate_limiter_ && hello.name != server_.owner_name()) {
        server_.drop(hello.name, "you have joined from somewhere else");
    }
    const bool is_new = !world_.players.contains(hello.name);
    UNMOOR_LET(player, enroll_player(world_, hello.name));
    if (player->online()) return fail("{} is here already", hello.name);
    // The island that they are on comes into memory with them.
    UNMOOR_TRY(connect_player(world_, *player, min_view_distance));
    player_ = player;
    const bool is_back = std::exchange(has_place_, true);
    importer_ = std::make_unique<BuildImporter>(server_, *player_, outgoing_);
    player_->visit = server_.next_visit();
    player_->is_operator = is_operator();
    close_menu(world_, *player_);
    if (const std::string host = server_.owner_name(); rate_limiter_ && !host.empty()) {
        share_with_guest(world_, host, hello.name, is_new);
    }
    if (!is_new) find_room_aboard(world_, *player_);
    if (const Actor* host = is_new ? world_.find_player(server_.admission.host) : nullptr) {
        UNMOOR_TRY(load_group(world_, host->record.footing.frame));
        place_actor(world_, *player_, host->record.footing);
        if (host->record.seat) find_room_aboard(world_, *player_);
    }
    if (rate_limiter_) log::info("{} is at {}, with the key {}", hello.name, link_->peer_address(), link_->peer_key());
    if (!upload_) protocol::write(outgoing_, protocol::Welcome{world_.content->all_files()});
    if (rate_limiter_ && !is_back) server_.announce(text("{} joined", hello.name));
    UNMOOR_TRY(handle(protocol::SetViewDistance{hello.view_distance}));
    review_seat(world_, *player_);
    return {};
}

Result<> Session::handle(const protocol::AskFiles& asked) {
    if (!upload_) return fail("it asked for files that are not listed");
    UNMOOR_TRY(upload_->take(asked));
    return enter_after_upload();
}

Result<> Session::enter_after_upload() {
    if (player_ || dismissed_ || !upload_ || !upload_->is_done()) return {};
    // They are admitted again, since they may have been banned or the server have filled.
    return handle(upload_->hello());
}

Result<> Session::handle(const protocol::SetViewDistance& wanted) {
    player_->view_distance = std::clamp(wanted.blocks, min_view_distance,
                                        rate_limiter_ ? server_.admission.settings.view_distance : max_view_distance);
    replication_.set_far_view(wanted.far_view);
    return {};
}

Result<> Session::handle(const protocol::AskShips& asked) {
    if (!is_in_range(asked.around.xyz)) return fail("there are no ships outside the world");
    charting_.ask_for_ships(asked.around);
    return {};
}

Result<> Session::handle(const protocol::Alive& sign) {
    if (sign.wants_load) protocol::write(outgoing_, server_.load());

    return {};
}

}  // namespace unmoor
