#include "script/api.hpp"
#include "script/api_rules.hpp"
#include "world/actors.hpp"
#include "world/harm.hpp"
#include "world/islands.hpp"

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

}  // namespace

std::span<const Function> entity_methods() {
    static constexpr Function functions[]{
        {"alive", entity_alive}, {"health", entity_health},   {"position", entity_position}, {"kind", entity_kind},
        {"item", item},          {"burning", entity_burning}, {"hurt", hurt_entity},
    };
    return functions;
}

}  // namespace unmoor::lua
