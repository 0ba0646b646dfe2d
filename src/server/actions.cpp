#include "server/session.hpp"

#include "base/log.hpp"
#include "model/code_field.hpp"
#include "model/dig.hpp"
#include "model/view.hpp"
#include "server/cheats.hpp"
#include "server/server.hpp"
#include "systems/actions/actions.hpp"
#include "systems/actions/hands.hpp"
#include "systems/actions/seat_reach.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/menus/gestures.hpp"
#include "systems/menus/menus.hpp"
#include "systems/survival/survival.hpp"
#include "world/actors.hpp"
#include "world/assemble.hpp"
#include "world/belongings.hpp"
#include "world/edit.hpp"
#include "world/players.hpp"
#include "world/pushing.hpp"
#include "world/site.hpp"

// What a session does with the messages by which a player acts on the world.

namespace unmoor {
namespace {

void log_refusal(const Actor& player, const Result<>& outcome) {
    if (!outcome) log::debug("{} was refused: {}", player.record.name, outcome.error().message);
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
    ActorRecord& record = player_->record;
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
    return {};
}

Result<> Session::handle(const protocol::PickItem& pick) {
    if (pick.item == ItemId::none || raw(pick.item) >= world_.content->item_count()) {
        return fail("there is no item {}", raw(pick.item));
    }
    pick_item(world_, *player_, pick.item);
    return {};
}

Result<> Session::handle(const protocol::Dig& dig) {
    if (dig.finished) {
        const Result<> dug = finish_digging(world_, *player_, dig.volume, dig.cell);
        log_refusal(*player_, dug);
        if (!dug && !player_->get<Hands>().was_hasty) {
            protocol::write(outgoing_, protocol::DigRefused{dig.volume, dig.cell});
        }
    } else {
        begin_digging(world_, *player_, dig.volume, dig.cell);
    }
    return {};
}

Result<> Session::handle(const protocol::Use& use) {
    if (raw(use.click.face) >= all_faces.size()) return fail("a block has no face {}", raw(use.click.face));
    log_refusal(*player_, click_block(world_, *player_, use.volume, use.click, use.sneaking));
    return {};
}

Result<> Session::handle(const protocol::UseCreature& use) {
    if (click_creature(world_, *player_, use.creature, use.is_repeat)) return {};
    return use.behind ? handle(*use.behind) : handle(protocol::Act{protocol::Act::Verb::use_held});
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
        return assemble(world_, order.box,
                        {.trim = order.trim, .cause = {player_->agent(), Reason::edit, Access::move}});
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
    using enum protocol::Act::Verb;
    if (act.verb > seated_right_click) return fail("there is no verb {}", raw(act.verb));
    if (act.verb == respawn) return unmoor::respawn(world_, *player_);
    if (!player_->active()) return {};
    const bool creative = player_->record.mode == GameMode::creative;
    switch (act.verb) {
    case use_held: log_refusal(*player_, unmoor::use_held(world_, *player_)); break;
    case begin_eating: unmoor::begin_eating(world_, *player_); break;
    case finish_eating: unmoor::finish_eating(world_, *player_); break;
    case throw_one:
    case throw_all: throw_held(world_, *player_, act.verb == throw_all); break;
    case close_menu: unmoor::close_menu(world_, *player_); break;
    case switch_mode:
        if (!is_operator()) {
            notify("Only the world's owner and operators may change mode");
        } else if (const Result<> allowed = check_cheats(world_, &server_, *player_); !allowed) {
            notify("Cannot change mode: " + allowed.error().message);
        } else {
            set_mode(*player_, creative ? GameMode::survival : GameMode::creative);
            notify(creative ? "Survival mode" : "Creative mode");
        }
        break;
    case begin_drawing: unmoor::begin_drawing(world_, *player_); break;
    case let_fly: log_refusal(*player_, unmoor::let_fly(world_, *player_)); break;
    case read_helm:
        // The same click may have gone to a block in reach.
        if (const std::optional<Cell> seat = player_->record.seat; seat && !has_used_from_seat(world_, *player_)) {
            Site helm(world_, player_->record.footing.frame, *seat);
            open_menu(helm, *player_);
        }
        break;
    case seated_left_click:
    case seated_right_click: click_from_seat(world_, *player_, act.verb == seated_right_click); break;
    case respawn: break;
    }
    return {};
}

Result<> Session::handle(const protocol::Attack& blow) {
    log_refusal(*player_, strike_entity(world_, *player_, blow.victim));
    return {};
}

Result<> Session::handle(const protocol::Swing& blow) {
    if (const std::optional<Click>& click = blow.click;
        click && (raw(click->face) >= all_faces.size() || !is_in_range(Vec3(click->cell - Cell{})))) {
        return fail("that is no face of a block");
    }
    log_refusal(*player_, swing_held(world_, *player_, blow.creature, blow.volume, blow.click));
    return {};
}

Result<> Session::handle(const protocol::Douse& blow) {
    beat_flame(world_, *player_, blow.volume, blow.cell);
    return {};
}

Result<> Session::handle(const SlotClick& click) {
    if (click.area > SlotArea::outside) return fail("a screen has no area {}", raw(click.area));
    if (player_->active()) click_slot(world_, *player_, click);
    return {};
}

Result<> Session::handle(const SlotGesture& gesture) {
    if (gesture.kind > SlotGesture::Kind::gather || gesture.slots.size() > SlotGesture::max_slots) {
        return fail("that is no way to move items");
    }
    if (player_->active()) move_slots(world_, *player_, gesture);
    return {};
}

Result<> Session::handle(const FormAnswer& answer) {
    if (answer.id.size() > form_limits.id_bytes || answer.words.size() > max_code_bytes) {
        return fail("an answer to a form has at most {} bytes", max_code_bytes);
    }
    replication_.screens().acknowledge(answer.number);
    // The form may have changed while the answer was on its way, so one that does not fit it is only dropped.
    log_refusal(*player_, answer_form(world_, *player_, answer));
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

}  // namespace unmoor
