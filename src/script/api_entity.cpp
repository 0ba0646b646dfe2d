#include "model/stacks.hpp"
#include "script/api.hpp"
#include "script/api_moving.hpp"
#include "script/api_rules.hpp"
#include "systems/creatures/senses.hpp"
#include "world/actors.hpp"
#include "world/edit.hpp"
#include "world/harm.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"

namespace unmoor::lua {
namespace {

/// Null once it is gone. One that is not in memory is loaded.
const Actor* find(const Call& call) {
    const Handle& handle = self_of(call, entity_type);
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[handle.stage];
    if (!stage) return nullptr;
    return must(load_entity(stage->world(), static_cast<ActorId>(handle.id)));
}

const Actor& entity_of(const Call& call) {
    const Actor* entity = find(call);
    if (!entity) throw ScriptError("the entity is gone");
    return *entity;
}

const World& entity_world(const Call& call) {
    return stage_of(call, self_of(call, entity_type)).world();
}

int entity_alive(Call& call) {
    const Actor* entity = find(call);
    return call.give(entity && entity->record.health.alive());
}

int entity_health(Call& call) {
    const Actor* entity = find(call);
    return call.give(entity ? entity->record.health.points : 0.0);
}

int entity_position(Call& call) {
    return call.give(position_of(entity_world(call), entity_of(call)).xyz);
}

int entity_kind(Call& call) {
    return call.give((*entity_world(call).content)[entity_of(call).record.kind].name);
}

int entity_burning(Call& call) {
    return call.give(entity_of(call).record.health.burning > 0);
}

int item(Call& call) {
    const ItemStack& stack = entity_of(call).record.stack;
    const int name = stack ? call.give((*entity_world(call).content)[stack.item].name) : call.give_nil();
    return name + call.give(int{stack.count});
}

int hurt_entity(Call& call) {
    const double points = number_within(call.arg(2, "points"), 0, 1e6);
    World& world = stage_of(call, self_of(call, entity_type)).world();
    return call.give(
        unmoor::hurt(world, world.entities.at(entity_of(call).record.id), harm_of(points, call.arg(3, "attacker"))));
}

int entity_id(Call& call) {
    return call.give(static_cast<i64>(self_of(call, entity_type).id));
}

int entity_velocity(Call& call) {
    const ActorSelf self(call);
    const Group* deck = std::as_const(self.world).find_group(self.actor.record.footing.frame);
    return call.give(self.actor.record.velocity +
                     (deck ? deck->velocity_at(position_of(self.world, self.actor)) : Vec3(0.0)));
}

int set_entity_velocity(Call& call) {
    const ActorSelf self(call);
    const Value velocity = call.arg(2, "velocity");
    const Group* deck = std::as_const(self.world).find_group(self.actor.record.footing.frame);
    const double most = max_entity_speed / 2.0;
    if (glm::length(velocity.vector()) > most) velocity.reject(text("at most {} m/s", most));
    const Vec3 own = velocity.vector() - (deck ? deck->velocity_at(position_of(self.world, self.actor)) : Vec3(0.0));
    knock_away(self.world, self.actor, glm::clamp(own, -most, most));
    return 0;
}

int teleport_entity(Call& call) {
    const ActorSelf self(call);
    const WorldPos to(call.arg(2, "p").vector());
    must(readable(self.world, VolumeId::world, CellBox::at(cell_of(to)).grown(8)));
    place_actor(self.world, self.actor, footing_at(self.world, to));
    if (auto* move = self.actor.find<CreatureMove>()) move->route = {};
    return 0;
}

int remove_this_entity(Call& call) {
    const ActorSelf self(call);
    remove_entity(self.world, self.actor.record.id);
    return 0;
}

int face_entity(Call& call) {
    const ActorSelf self(call);
    face_toward(self.world, self.actor, WorldPos(call.arg(2, "p").vector()));
    entity_changed(self.actor);
    return 0;
}

int entity_standing_on(Call& call) {
    const ActorSelf self(call);
    const VolumeId frame = self.actor.record.footing.frame;
    return frame == VolumeId::world ? call.give_nil() : give_volume(call, self.stage, frame);
}

int entity_seat(Call& call) {
    const ActorSelf self(call);
    const std::optional<Cell> cell = self.actor.record.seat;
    if (!cell) return call.give_nil();
    give_volume(call, self.stage, self.actor.record.footing.frame);
    return 1 + call.give(*cell);
}

int entity_owner(Call& call) {
    const ActorSelf self(call);
    const Actor* shooter = self.world.find_actor(self.actor.record.shooter);
    if (self.actor.record.shooter != ActorId::none) return give_actor(call, self.stage, shooter);
    return give_actor(call, self.stage, self.world.find_player(self.actor.record.owner));
}

int set_entity_owner(Call& call) {
    const ActorSelf self(call);
    const Value player = call.arg(2, "player");
    const auto* handle = static_cast<const Handle*>(player.userdata(player_type));
    if (player.given() && (!handle || handle->stage != self.stage)) player.reject("a player of this world, or nil");
    self.actor.record.owner = handle ? handle->name.data() : "";
    self.actor.record.shooter = ActorId::none;
    return 0;
}

int give_to_creature(Call& call) {
    const ActorSelf self(call);
    Inventory& inventory = self.creature().record.inventory;
    const ItemId given = item_of(*self.world.content, call.arg(2, "item"));
    const int amount = amount_of(call.arg(3, "n"));
    if (const int room = inventory.room_for(*self.world.content, given); amount > room) {
        throw ScriptError(text("there is room for only {}", room));
    }
    inventory.add(*self.world.content, given, amount);
    entity_changed(self.actor);
    return 0;
}

int take_from_creature(Call& call) {
    const ActorSelf self(call);
    Inventory& inventory = self.creature().record.inventory;
    const ItemId taken = item_of(*self.world.content, call.arg(2, "item"));
    const int amount = amount_of(call.arg(3, "n"));
    if (inventory.count(taken) < amount) throw ScriptError(text("it has only {}", inventory.count(taken)));
    take_from(inventory.slots, taken, amount);
    entity_changed(self.actor);
    return 0;
}

int count_on_creature(Call& call) {
    const ActorSelf self(call);
    return call.give(self.actor.record.inventory.count(item_of(*self.world.content, call.arg(2, "item"))));
}

int make_creature_hold(Call& call) {
    const ActorSelf self(call);
    const Value wanted = call.arg(2, "item");
    if (!self.creature().record.inventory.hold(item_of(*self.world.content, wanted))) {
        throw ScriptError(text("it has no {}", wanted.string()));
    }
    entity_changed(self.actor);
    return 0;
}

int held_by_creature(Call& call) {
    const ActorSelf self(call);
    const ItemStack& stack = self.actor.record.inventory.held();
    const int name = stack ? call.give((*self.world.content)[stack.item].name) : call.give_nil();
    return name + call.give(int{stack.count});
}

}  // namespace

std::span<const Function> entity_methods() {
    static constexpr Function functions[]{
        {"alive", entity_alive},
        {"health", entity_health},
        {"position", entity_position},
        {"kind", entity_kind},
        {"item", item},
        {"burning", entity_burning},
        {"hurt", hurt_entity},
        {"id", entity_id},
        {"velocity", entity_velocity},
        {"set_velocity", set_entity_velocity},
        {"teleport", teleport_entity},
        {"remove", remove_this_entity},
        {"face", face_entity},
        {"standing_on", entity_standing_on},
        {"seat", entity_seat},
        {"owner", entity_owner},
        {"set_owner", set_entity_owner},
        {"give", give_to_creature},
        {"take", take_from_creature},
        {"count", count_on_creature},
        {"hold", make_creature_hold},
        {"held", held_by_creature},
    };
    return functions;
}

}  // namespace unmoor::lua
