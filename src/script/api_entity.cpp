#include "script/api.hpp"
#include "sim/entities/entities.hpp"

namespace unmoor::lua {
namespace {

/// Null once it is gone, or while its terrain is not loaded.
const Entity* find(const Call& call) {
    const Handle& handle = self_of(call, entity_type);
    const std::unique_ptr<Stage>& stage = scene_of(call).stages[handle.stage];
    if (!stage) return nullptr;
    const auto found = stage->world().entities.find(static_cast<EntityId>(handle.id));
    return found == stage->world().entities.end() ? nullptr : &found->second;
}

const Entity& entity_of(const Call& call) {
    const Entity* entity = find(call);
    if (!entity) throw ScriptError("the entity is gone");
    return *entity;
}

const World& world_of(const Call& call) {
    return stage_of(call, self_of(call, entity_type)).world();
}

int alive(Call& call) {
    const Entity* entity = find(call);
    return call.give(entity && entity->record.health.alive());
}

int health(Call& call) {
    const Entity* entity = find(call);
    return call.give(entity ? entity->record.health.points : 0.0);
}

int position(Call& call) {
    return call.give(position_of(world_of(call), entity_of(call)).xyz);
}

int kind(Call& call) {
    return call.give((*world_of(call).content)[entity_of(call).record.kind].name);
}

int item(Call& call) {
    const ItemStack& stack = entity_of(call).record.stack;
    const int name = stack ? call.give((*world_of(call).content)[stack.item].name) : call.give_nil();
    return name + call.give(int{stack.count});
}

}  // namespace

std::span<const Function> entity_methods() {
    static constexpr Function functions[]{
        {"alive", alive}, {"health", health}, {"position", position}, {"kind", kind}, {"item", item},
    };
    return functions;
}

}  // namespace unmoor::lua
