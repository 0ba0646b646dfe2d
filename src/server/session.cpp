#include "server/session.hpp"

#include "base/log.hpp"
#include "model/dig.hpp"
#include "model/view.hpp"
#include "server/server.hpp"
#include "server/workshop.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/claims.hpp"
#include "sim/entities/entities.hpp"
#include "sim/entities/pushing.hpp"
#include "sim/fire/flames.hpp"
#include "sim/groups/assemble.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/players/actions.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/drag.hpp"
#include "sim/players/menus.hpp"
#include "sim/players/players.hpp"
#include "sim/players/shooting.hpp"
#include "sim/players/survival.hpp"
#include "sim/vehicles/seats.hpp"

namespace unmoor {
namespace {

constexpr size_t max_name_bytes = 32;
/// Bytes. With more of a backlog than the first, no terrain is sent.
constexpr size_t short_backlog = 2048;
constexpr size_t least_terrain_budget = 8192;

void log_refusal(const Player& player, const Result<>& outcome) {
    if (!outcome) log::debug("{} was refused: {}", player.record.name, outcome.error().message);
}

Click relocated(const Click& click, const Relocation& way) {
    const Cell cell = way.apply(click.cell);
    const Quat& turn = way.pose.rotation;
    return {cell, nearest_face(turn * Vec3(offset_of(click.face))), way.apply(click.point), turn * click.direction};
}

}  // namespace

Result<> check_player_name(std::string_view name) {
    if (name.empty() || name.size() > max_name_bytes || printable(name) != name || trimmed(name) != name ||
        decode_utf8(name).find(U'\uFFFD') != std::u32string::npos) {
        return fail("a name has 1 to {} bytes, no control characters and no space at either end", max_name_bytes);
    }
    return {};
}

Session::Session(Server& server, const Hindsight& hindsight, std::unique_ptr<net::Link> link, bool owner)
    : server_(server), world_(server.world()), link_(std::move(link)), owner_(owner), moves_(world_, hindsight) {
    if (!link_->peer_key().empty()) conduct_.emplace();
}

Session::~Session() {
    if (!player_) return;
    close_menu(world_, *player_);
    set_drag_mode(world_, *player_, false);
    player_->view_distance = 0;
    player_->overrules = false;
    player_->asleep_since.reset();
    player_->seating.reset();
    player_->link = {};
    if (conduct_) server_.announce(text("{} left", player_->record.name));
}

bool Session::is_operator() const {
    return owner_ || server_.door.is_operator(player_->record.name);
}

void Session::review_rights() {
    player_->overrules = is_operator();
    if (player_->drag.on && !player_->overrules) set_drag_mode(world_, *player_, false);
    player_->link.on &= player_->overrules;
    const OnBehalf doing(world_, player_->record.name);
    const OpenMenu& menu = player_->menu;
    if (menu.kind != MenuKind::inventory && !may_change(world_, menu.volume, menu.cell)) close_menu(world_, *player_);
    if (!may_stay_seated(world_, *player_)) leave_seat(world_, *player_);
    if (!player_->overrules || !world_.storage) return;
    for (const std::string& finding : world_.storage->take_findings()) hear("In this world, " + printable(finding));
}

bool Session::receive() {
    Result<> outcome = conduct_ ? conduct_->review(player_ != nullptr, link_->backlog()) : Result<>();
    if (player_) review_rights();
    while (outcome && !dismissed_) {
        const std::optional<Bytes> packet = link_->receive();
        if (!packet) break;
        outcome = handle_packet(*packet);
    }
    if (!outcome) dismiss(outcome.error().message);
    if (workshop_ && !dismissed_) workshop_->update();
    if (link_->closed() && !link_->fault().empty()) dismiss(link_->fault());
    return !dismissed_ && !link_->closed();
}

void Session::dismiss(const std::string& reason) {
    if (std::exchange(dismissed_, true)) return;
    log::info("dropped {}: {}", player_ ? player_->record.name : conduct_ ? link_->peer_address() : "a client", reason);
    protocol::write(outgoing_, protocol::Refused{reason});
    link_->send(outgoing_.take());
}

void Session::request_terrain() {
    if (player_) replication_.request_terrain(world_, *player_);
}

void Session::send_updates(std::span<const VolumeId> moved, size_t share) {
    if (!player_ || dismissed_) return;
    // What is left of the last tick's terrain would hold up this tick's poses, so it is sent less from now on.
    const bool is_behind = link_->backlog() > short_backlog;
    terrain_budget_ =
        std::max(least_terrain_budget, is_behind ? terrain_budget_ / 2 : std::min(share, terrain_budget_ + share / 8));
    if (!conduct_) terrain_budget_ = world_.options.lockstep ? std::numeric_limits<size_t>::max() : share;
    if (digging_ && world_.record.tick < digging_->since + 2 * ticks_per_second) swing();
    moves_.watch(*player_);
    charting_.update(world_, outgoing_);
    replication_.update(world_, *player_, may_noclip(), moved, outgoing_);
    link_->send(outgoing_.take());
    if (!is_behind) replication_.send_sections(world_, terrain_budget_, outgoing_);
    if (!outgoing_.empty()) link_->send(outgoing_.take());
}

void Session::notify(const std::string& words) {
    if (player_) protocol::write(outgoing_, protocol::Notice{words});
}

template <class Message>
Result<> Session::handle(const Message& message) {
    return workshop_->take(message);
}

Result<> Session::handle_packet(ByteSpan packet) {
    if (const std::optional<u32> spoken = protocol::version_of(packet); spoken && spoken != protocol::version) {
        return fail("the {} is too old: the server speaks protocol {}, and the client {}",
                    *spoken < protocol::version ? "client" : "server", protocol::version, *spoken);
    }
    if (conduct_) UNMOOR_TRY(conduct_->hear(1.0));
    UNMOOR_LET(messages, protocol::read_from_client(packet));
    for (const protocol::ToServer& message : messages) {
        if (dismissed_) break;
        if (conduct_) {
            UNMOOR_TRY(conduct_->hear(std::holds_alternative<protocol::Say>(message) ? conduct_rules.line_cost : 1.0));
        }
        if (std::holds_alternative<protocol::Hello>(message) == (player_ != nullptr)) {
            return fail("a client says hello first, and once");
        }
        const OnBehalf doing(world_, player_ ? player_->record.name : "");
        UNMOOR_TRY(std::visit([&](const auto& body) { return handle(body); }, message));
    }
    return {};
}

Result<> Session::handle(const protocol::Hello& hello) {
    UNMOOR_TRY(check_player_name(hello.name));
    if (conduct_) UNMOOR_TRY(server_.door.admit(world_, hello, *link_, server_.rounds()));
    // Whoever holds the key may take over from a connection that has not yet been found dead.
    if (conduct_ && hello.name != server_.owner_name()) server_.drop(hello.name, "you have joined from somewhere else");
    const bool is_new = !world_.players.contains(hello.name);
    UNMOOR_LET(player, enroll_player(world_, hello.name));
    if (player->online()) return fail("{} is here already", hello.name);
    player_ = player;
    workshop_ = std::make_unique<Workshop>(world_, *player_, outgoing_);
    player_->visit = server_.next_visit();
    player_->overrules = is_operator();
    close_menu(world_, *player_);
    if (!is_new) find_room_aboard(world_, *player_);
    if (const Player* host = is_new ? world_.find_player(server_.door.host) : nullptr) {
        place_player(world_, *player_, host->record.footing);
        if (host->record.seat) find_room_aboard(world_, *player_);
    }
    if (conduct_) log::info("{} is at {}, with the key {}", hello.name, link_->peer_address(), link_->peer_key());
    protocol::write(outgoing_, protocol::Welcome{world_.content->files()});
    if (conduct_) server_.announce(text("{} joined", hello.name));
    UNMOOR_TRY(handle(protocol::SetViewDistance{hello.view_distance}));
    review_seat(world_, *player_);
    return {};
}

Result<> Session::handle(const protocol::SetViewDistance& wanted) {
    player_->view_distance = std::clamp(wanted.blocks, min_view_distance,
                                        conduct_ ? server_.door.settings.view_distance : max_view_distance);
    replication_.set_far_view(wanted.far_view);
    return {};
}

Result<> Session::handle(const protocol::Move& move) {
    if (player_->record.seat) return {};
    const Result<std::optional<Stride>> stride = moves_.judge(*player_, move, may_noclip());
    if (!stride) {
        log::debug("{} was corrected: {}", player_->record.name, stride.error().message);
        ++corrections_;
        moves_.put_back(*player_);
        return {};
    }
    const std::optional<Stride>& taken = *stride;
    if (!taken) return {};
    PlayerRecord& record = player_->record;
    record.look = move.look;
    player_->sneaking = move.sneaking;
    record.flying = move.flying && record.mode == GameMode::creative;
    land_on_group(world_, move.footing, push_rules.player_mass, taken->landing_speed);
    move_player(world_, *player_, move.footing, taken->moved, taken->grounded, move.sprinting);
    return {};
}

Result<> Session::handle(const protocol::Push& push) {
    const Vec3 level(push.direction.x, 0.0, push.direction.z);
    if (std::abs(glm::length(level) - 1.0) > 1e-3) return fail("a push is level, and of length 1");
    if (const auto feet = moves_.touching(*player_, push.group, level)) {
        push_group(world_, *player_, push.group, *feet, level);
    }
    return {};
}

Result<> Session::handle(const protocol::SelectSlot& choice) {
    if (choice.slot >= Inventory::hotbar_size) return fail("the hotbar has no slot {}", choice.slot);
    player_->record.inventory.selected = choice.slot;
    replication_.slot_selected(choice.slot);
    world_.unsaved.players.insert(player_->record.name);
    return {};
}

Result<> Session::handle(const protocol::PickItem& pick) {
    if (pick.item == ItemId::none || raw(pick.item) >= world_.content->item_count()) {
        return fail("there is no item {}", raw(pick.item));
    }
    pick_item(world_, *player_, pick.item);
    return {};
}

Result<> Session::handle(const protocol::Dig& sent) {
    const Relocation way = follow(world_, sent.volume, sent.cell);
    const protocol::Dig dig{way.to, way.to == sent.volume ? sent.cell : way.apply(sent.cell), sent.finished};
    if (!can_reach(dig.volume, dig.cell)) return {};
    swing();
    if (!has_leave(dig.volume, dig.cell)) return {};
    if (!dig.finished) {
        digging_ = {dig.volume, dig.cell, world_.record.tick};
        return {};
    }
    std::optional<Digging> begun = std::exchange(digging_, std::nullopt);
    if (begun) {
        const Relocation since = follow(world_, begun->volume, begun->cell);
        begun = {since.to, since.apply(begun->cell), begun->since};
    }
    if (player_->record.mode != GameMode::creative) {
        const std::optional<int> ticks =
            dig_ticks(*(*world_.content)[world_.find_volume(dig.volume)->block(dig.cell)].type,
                      (*world_.content)[player_->record.inventory.held().item]);
        // Half the time will do, since the two messages may have been delayed unequally.
        if (!begun || begun->volume != dig.volume || begun->cell != dig.cell || !ticks ||
            world_.record.tick - begun->since < static_cast<u64>(*ticks / 2)) {
            return {};
        }
    }
    log_refusal(*player_, break_block(world_, *player_, dig.volume, dig.cell));
    return {};
}

Result<> Session::handle(const protocol::Use& use) {
    if (raw(use.click.face) >= all_faces.size()) return fail("a block has no face {}", raw(use.click.face));
    const Relocation way = follow(world_, use.volume, use.click.cell);
    const Click click = way.to == use.volume ? use.click : relocated(use.click, way);
    if (!can_reach(way.to, click.cell)) return {};
    if (is_passenger_seat(world_, way.to, click.cell) && !may_change(world_, way.to, click.cell)) {
        Site seat(world_, way.to, click.cell);
        if (!use.sneaking) take_seat(seat, *player_);
    } else if (has_leave(way.to, click.cell) && has_leave(way.to, click.cell + offset_of(click.face))) {
        swing();
        log_refusal(*player_, use_block(world_, *player_, way.to, click, use.sneaking));
    }
    return {};
}

Result<> Session::handle(const protocol::Assemble& order) {
    const auto attempt = [&]() -> Result<VolumeId> {
        if ((*world_.content)[player_->record.inventory.held().item].use != ItemUse::wand || !player_->active()) {
            return fail("it takes a wand");
        }
        if (!is_operator()) return fail("the wand is for operators; a helm does as well");

        UNMOOR_TRY(check_world_box(order.box));
        if (in_world(bounds_of(order.box)).distance_to(position_of(world_, *player_)) > player_->view_distance ||
            !world_.terrain.loaded(order.box)) {
            return fail("the selection is too far away");
        }
        return assemble(world_, order.box, {.trim = order.trim});
    };
    const Result<VolumeId> made = attempt();
    if (!made) {
        notify("Cannot assemble: " + made.error().message);
        return {};
    }
    Group& group = world_.groups.at(*made);
    note_assembled(world_, *player_, group);
    notify(text("Assembled {}{}. /undo puts it back", describe_size(group.grid.block_count(), group.mass.mass),
                order.trim ? ", trimmed to float" : ""));
    return {};
}

Result<> Session::handle(const protocol::Act& act) {
    using enum protocol::Act::Deed;
    if (act.deed > read_helm) return fail("there is no deed {}", raw(act.deed));
    if (act.deed == respawn) return unmoor::respawn(world_, *player_);
    if (!player_->active()) return {};
    const bool creative = player_->record.mode == GameMode::creative;
    switch (act.deed) {
    case use_held: log_refusal(*player_, unmoor::use_held(world_, *player_)); break;
    case begin_eating: eating_since_ = world_.record.tick; break;
    case finish_eating:
        // As with digging, half the time will do.
        if (eating_since_ && world_.record.tick - *eating_since_ >= vital_rules.eating_ticks / 2) eat(world_, *player_);
        eating_since_.reset();
        break;
    case throw_one:
    case throw_all: throw_held(world_, *player_, act.deed == throw_all); break;
    case close_menu: unmoor::close_menu(world_, *player_); break;
    case switch_mode:
        if (is_operator()) set_mode(world_, *player_, creative ? GameMode::survival : GameMode::creative);
        notify(!is_operator() ? "Only the world's owner and operators may change mode"
               : creative     ? "Survival mode"
                              : "Creative mode");
        break;
    case begin_drawing: drawing_since_ = world_.record.tick; break;
    case let_fly:
        if (const std::optional<u64> since = std::exchange(drawing_since_, std::nullopt)) {
            const u64 ticks = std::min<u64>(world_.record.tick - *since, vital_rules.drawing_ticks);
            log_refusal(*player_, shoot_held(world_, *player_, static_cast<int>(ticks)));
        }
        break;
    case read_helm:
        if (const std::optional<Cell> seat = player_->record.seat) {
            Site helm(world_, player_->record.footing.frame, *seat);
            open_menu(helm, *player_);
        }
        break;
    case respawn: break;
    }
    return {};
}

Result<> Session::handle(const protocol::Attack& blow) {
    const auto victim = world_.entities.find(blow.victim);
    if (victim == world_.entities.end() || !player_->active()) return {};
    const double distance = bounds_of(world_, victim->second).distance_to(eye_above(position_of(world_, *player_)));
    if (distance <= player_rules.strike_reach + player_rules.reach_slack) {
        swing();
        log_refusal(*player_, attack(world_, *player_, victim->second));
    }
    return {};
}

Result<> Session::handle(const protocol::Douse& blow) {
    if (can_reach(blow.volume, blow.cell)) douse({world_, blow.volume, blow.cell});
    return {};
}

Result<> Session::handle(const SlotClick& click) {
    if (click.area > SlotArea::outside) return fail("a screen has no area {}", raw(click.area));
    if (player_->active()) click_slot(world_, *player_, click);
    return {};
}

Result<> Session::handle(const protocol::FillGrid& order) {
    const std::vector<Recipe>& recipes = world_.content->recipes();
    if (order.recipe >= recipes.size()) return fail("there is no recipe {}", order.recipe);
    if (player_->active()) fill_grid(world_, *player_, recipes[order.recipe], order.all);
    return {};
}

Result<> Session::handle(const protocol::WriteSign& sign) {
    if (!fits_sign(sign.words)) {
        return fail("a sign holds {} lines of {} characters", max_sign_lines, max_sign_line_length);
    }
    write_sign(world_, *player_, sign.words);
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

bool Session::has_leave(VolumeId volume, Cell cell) {
    const Result<> leave = check_leave(world_, volume, cell);
    if (!leave && world_.record.tick >= quiet_until_) {
        notify("You cannot: " + leave.error().message);
        quiet_until_ = world_.record.tick + 2 * ticks_per_second;
    }
    return static_cast<bool>(leave);
}

bool Session::can_reach(VolumeId volume, Cell cell) const {
    return player_->active() && unmoor::can_reach(world_, *player_, volume, cell);
}

}  // namespace unmoor
