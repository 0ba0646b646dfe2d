#include "server/session.hpp"

#include "base/log.hpp"
#include "model/dig.hpp"
#include "model/view.hpp"
#include "server/cheats.hpp"
#include "server/server.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/claims.hpp"
#include "sim/entities/entities.hpp"
#include "sim/entities/pushing.hpp"
#include "sim/fire/flames.hpp"
#include "sim/groups/assemble.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/players/actions.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/menus.hpp"
#include "sim/players/players.hpp"
#include "sim/players/shooting.hpp"
#include "sim/players/survival.hpp"
#include "sim/vehicles/seats.hpp"

// What a session does with the messages by which a player acts on the world.

namespace unmoor {
namespace {

void log_refusal(const Player& player, const Result<>& outcome) {
    if (!outcome) log::debug("{} was refused: {}", player.record.name, outcome.error().message);
}

Click relocated(const Click& click, const Relocation& way) {
    const Cell cell = way.apply(click.cell);
    const Quat& turn = way.pose.rotation;
    return {cell, nearest_face(turn * Vec3(offset_of(click.face))), way.apply(click.point), turn * click.direction};
}

}  // namespace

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
    if (!has_access(dig.volume, dig.cell, Access::dig)) return {};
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
    } else if (has_access(way.to, click.cell, Access::use)) {
        swing();
        const Result<> used = use_block(world_, *player_, way.to, click, use.sneaking);
        log_refusal(*player_, used);
        // This tells the player if the block could not be placed because of a claim.
        if (!used) has_access(way.to, click.cell + offset_of(click.face), Access::build);
    }
    return {};
}

Result<> Session::handle(const protocol::Assemble& order) {
    const auto attempt = [&]() -> Result<VolumeId> {
        if ((*world_.content)[player_->record.inventory.held().item].use != ItemUse::wand || !player_->active()) {
            return fail("it takes a wand");
        }
        if (!is_operator()) return fail("the wand is for operators; a helm does as well");
        if (!may_cheat()) return fail("the wand needs cheats, which are off in this world; a helm does as well");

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
        if (!is_operator()) {
            notify("Only the world's owner and operators may change mode");
        } else if (const Result<> allowed = check_cheats(world_, &server_, *player_); !allowed) {
            notify("Cannot change mode: " + allowed.error().message);
        } else {
            set_mode(world_, *player_, creative ? GameMode::survival : GameMode::creative);
            notify(creative ? "Survival mode" : "Creative mode");
        }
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
    if (can_reach(blow.volume, blow.cell) && has_access(blow.volume, blow.cell, Access::use)) {
        douse({world_, blow.volume, blow.cell});
    }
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

bool Session::has_access(VolumeId volume, Cell cell, Access access) {
    const Result<> leave = check_access(world_, volume, cell, access);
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
