#include "model/stacks.hpp"
#include "model/view.hpp"
#include "script/api_rules.hpp"
#include "script/event_tables.hpp"
#include "script/player_self.hpp"
#include "script/stack_tables.hpp"
#include "systems/survival/survival.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/harm.hpp"
#include "world/players.hpp"

namespace unmoor::lua {
namespace {

constexpr size_t max_told_bytes = 1000;

int position(Call& call) {
    const PlayerSelf self(call);
    return call.give(position_of(self.world, self.player).xyz);
}

int teleport(Call& call) {
    const PlayerSelf self(call);
    place_actor(self.world, self.player, footing_at(self.world, WorldPos(call.arg(2, "p").vector())));
    return self.changed();
}

int standing_on(Call& call) {
    const PlayerSelf self(call);
    const VolumeId frame = self.player.record.footing.frame;
    return self.player.grounded && frame != VolumeId::world ? give_group(call, self.handle, frame) : call.give_nil();
}

int seat(Call& call) {
    const PlayerSelf self(call);
    const std::optional<Cell> cell = self.player.record.seat;
    if (!cell) return call.give_nil();
    give_group(call, self.handle, self.player.record.footing.frame);
    return 1 + call.give(corner_of(*cell).xyz);
}

int give(Call& call) {
    const PlayerSelf self(call);
    const ItemLot lot = lot_of(call, *self.world.content, call.arg(2, "item"), call.arg(3, "n"));
    auto slots = self.player.record.inventory.slots;
    if (const int left = pour_lot(*self.world.content, lot, slots); left > 0) {
        throw ScriptError(text("there is room for only {}", lot.amount - left));
    }
    self.player.record.inventory.slots = std::move(slots);
    return self.changed();
}

int hold(Call& call) {
    const PlayerSelf self(call);
    const Value item = call.arg(2, "item");
    if (!self.player.record.inventory.hold(self.item(item))) {
        throw ScriptError(text("{} has no {}", self.name, item.string()));
    }
    return self.changed();
}

int count_carried(Call& call) {
    const PlayerSelf self(call);
    return call.give(self.player.record.inventory.count(self.item(call.arg(2, "item"))));
}

int set_player_mode(Call& call) {
    const PlayerSelf self(call);
    set_mode(self.player, mode_of(call.arg(2, "mode")));
    return self.changed();
}

int health(Call& call) {
    return call.give(PlayerSelf(call).player.record.health.points);
}

int food(Call& call) {
    return call.give(PlayerSelf(call).player.get<Survival>().hunger.food);
}

int statistic(Call& call) {
    return call.give(
        PlayerSelf(call).player.record.statistics[choice_of<Statistic>(call.arg(2, "name"), statistic_names)]);
}

int player_name(Call& call) {
    return call.give(self_of(call, player_type).name.data());
}

int online(Call& call) {
    const Handle& handle = self_of(call, player_type);
    return call.give(stage_of(call, handle).world().players.at(handle.name.data()).online());
}

int aim(Call& call) {
    const PlayerSelf self(call);
    const Value given = call.arg(2, "reach");
    const double reach = given.given() ? number_within(given, 0, 256) : player_rules.reach;
    const WorldPos eye = eye_above(position_of(self.world, self.player));
    const Vec3 direction = self.player.record.look.direction();
    const std::optional<RayHit> hit =
        cast_ray(volumes_near(self.world, WorldBounds{eye, eye}.swept(direction * reach)), eye, direction, reach);
    call.give_table();
    call.set("direction", direction);
    call.set("position", (eye + direction * (hit ? hit->distance : reach)).xyz);
    if (!hit) return 1;
    give_volume(call, self.handle.stage, hit->volume);
    call.set_field("volume");
    call.set("cell", hit->cell);
    call.set("before", hit->cell + offset_of(hit->face));
    return 1;
}

int take_carried(Call& call) {
    const PlayerSelf self(call);
    const Value name = call.arg(2, "item");
    const int amount = amount_of(call.arg(3, "n"));
    auto& slots = self.player.record.inventory.slots;
    if (const int has = count_in(slots, self.item(name)); has < amount) {
        throw ScriptError(text("{} has only {} of {}", self.name, has, name.string()));
    }
    take_from(slots, self.item(name), amount);
    return self.changed();
}

int held_item(Call& call) {
    const PlayerSelf self(call);
    const ItemStack& stack = self.player.record.inventory.held();
    const int name = stack ? call.give((*self.world.content)[stack.item].name) : call.give_nil();
    return name + call.give(int{stack.count});
}

int player_mode(Call& call) {
    return call.give(PlayerSelf(call).player.record.mode == GameMode::creative ? "creative" : "survival");
}

int hurt_self(Call& call) {
    const PlayerSelf self(call);
    const double points = number_within(call.arg(2, "points"), 0, 1e6);
    const bool landed = self.player.active() && hurt(self.world, self.player, harm_of(points, call.arg(3, "attacker")));
    self.changed();
    return call.give(landed);
}

int tell_self(Call& call) {
    const PlayerSelf self(call);
    const Value words = call.arg(2, "text");
    if (words.string().size() > max_told_bytes) words.reject(text("at most {} bytes", max_told_bytes));
    tell(self.world, self.player, printable(words.string()));
    return self.changed();
}

int online_players(Call& call) {
    const Handle& handle = self_of(call, world_type);
    Stage& stage = stage_of(call, handle);
    call.give_table();
    for (const auto& [name, player] : stage.world().players) {
        if (!player.online()) continue;
        give_player(call, stage, handle.stage, name);
        call.append();
    }
    return 1;
}

int player_named(Call& call) {
    const Handle& handle = self_of(call, world_type);
    Stage& stage = stage_of(call, handle);
    const std::string name = call.arg(2, "name").string();
    return stage.world().find_player(name) ? give_player(call, stage, handle.stage, name) : call.give_nil();
}

}  // namespace

std::span<const Function> player_methods() {
    static constexpr Function functions[]{
        {"name", player_name},
        {"online", online},
        {"position", position},
        {"teleport", teleport},
        {"standing_on", standing_on},
        {"seat", seat},
        {"aim", aim},
        {"give", give},
        {"take", take_carried},
        {"hold", hold},
        {"held", held_item},
        {"count", count_carried},
        {"mode", player_mode},
        {"set_mode", set_player_mode},
        {"health", health},
        {"hurt", hurt_self},
        {"food", food},
        {"statistic", statistic},
        {"tell", tell_self},
    };
    return functions;
}

std::span<const Function> roster_methods() {
    static constexpr Function functions[]{{"players", online_players}, {"player", player_named}};
    return functions;
}

}  // namespace unmoor::lua
