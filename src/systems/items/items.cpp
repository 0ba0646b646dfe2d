#include "sim/entities/items.hpp"

#include "model/stacks.hpp"
#include "motion/contact.hpp"
#include "sim/entities/entities.hpp"
#include "sim/entities/projectiles.hpp"
#include "sim/players/players.hpp"

namespace unmoor {

namespace {

/// Metres, seconds and ticks.
struct ItemRules {
    int pickup_wait = 10;
    /// From a player's box.
    double pickup_reach = 1.1;
    double scatter_speed = 1.2;
    double hop_speed = 3.5;
    /// One that lies still looks this often at whether it still can.
    u64 rest_ticks = 8;
    u64 merge_ticks = 20;
};
constexpr ItemRules item_rules;

constexpr WalkRules item_motion{.swim_speed = 0.0,
                                .gravity = 20.0,
                                .jump_speed = 0.0,
                                .step_height = 0.0,
                                .ground_acceleration = 20.0,
                                .air_acceleration = 1.5,
                                .swim_depth = 0.1,
                                .paddle_speed = 0.7,
                                .climb_speed = 0.0};

/// Whether a group that it does not lie on moves against it.
bool may_be_struck(const Surroundings& around, VolumeId frame) {
    const bool carried = solid_named(around.solids, frame).moved();
    return std::ranges::any_of(Solids(around.solids).subspan(1),
                               [&](const Solid* solid) { return solid->id() != frame && (carried || solid->moved()); });
}

void merge_stacks(World& world) {
    std::map<std::tuple<VolumeId, Cell, ItemId>, Entity*> heaps;
    for (auto& [id, entity] : world.entities) {
        EntityRecord& record = entity.record;
        if (record.kind != EntityKind::item || !record.stack) continue;
        Entity*& heap =
            heaps[{record.footing.frame, cell_of(record.footing.feet + Vec3(0, 0.1, 0)), record.stack.item}];
        if (heap && room_on(*world.content, heap->record.stack, record.stack) > 0) {
            pour(*world.content, record.stack, heap->record.stack);
            heap->record.age = std::min(heap->record.age, record.age);
            heap->record.wait = std::max(heap->record.wait, record.wait);
            entity_changed(world, *heap);
            entity_changed(world, entity);
        }
        if (record.stack) heap = &entity;
    }
}

}  // namespace

Entity& drop_item(World& world, const Footing& footing, ItemStack stack, Vec3 velocity, int wait) {
    Entity& item = spawn_entity(world, EntityKind::item, footing, velocity);
    item.record.stack = stack;
    item.record.wait = wait;
    return item;
}

void scatter_items(World& world, const Footing& footing, std::span<const ItemStack> stacks, Random& random) {
    for (const ItemStack& stack : stacks) {
        if (!stack) continue;
        const double x = (2.0 * random.unit() - 1.0) * item_rules.scatter_speed;
        const double z = (2.0 * random.unit() - 1.0) * item_rules.scatter_speed;
        drop_item(world, footing, stack, {x, item_rules.hop_speed, z}, item_rules.pickup_wait);
    }
}

bool tick_item(World& world, Entity& item) {
    EntityRecord& record = item.record;
    record.wait = std::max(0, record.wait - 1);
    if (++record.age > world.record.rules[Rule::item_lifetime]) return false;
    const bool resting = item.grounded && record.velocity == Vec3(0.0);
    const bool dozing = resting && (world.record.tick + raw(record.id)) % item_rules.rest_ticks != 0;
    if (dozing && world.moved.empty()) return true;
    const Surroundings around =
        surroundings_of(world, record.footing, 1.0 + glm::length(record.velocity) * tick_seconds);
    if (dozing && !may_be_struck(around, record.footing.frame)) return true;
    move_entity(world, item, around, {.jump = item.swimming}, item_motion);
    return !sense(around.solids, bounds_of(world, item)).consumes;
}

void gather_items(World& world) {
    if (world.entities.empty()) return;
    if (world.record.tick % item_rules.merge_ticks == 0) merge_stacks(world);
    std::vector<std::pair<Player*, WorldBounds>> gatherers;
    for (auto& [name, player] : world.players) {
        if (player.active()) gatherers.emplace_back(&player, player_bounds(position_of(world, player)));
    }
    std::vector<EntityId> gone;
    for (auto& [id, entity] : world.entities) {
        const bool is_stuck =
            entity.record.flight == Flight::lodged && entity.record.stack && !will_return(world, entity);
        if (entity.record.kind != EntityKind::item && !is_stuck) continue;
        ItemStack& stack = entity.record.stack;
        const WorldPos at = position_of(world, entity);
        for (const auto& [player, body] : gatherers) {
            if (entity.record.wait > 0 || body.distance_to(at) > item_rules.pickup_reach) continue;
            const u8 before = stack.count;
            pour(*world.content, stack, player->record.inventory.slots);
            if (stack.count == before) continue;
            world.unsaved.players.insert(player->record.name);
            entity_changed(world, entity);
        }
        if (!stack) gone.push_back(id);
    }
    for (const EntityId id : gone) remove_entity(world, id);
}

}  // namespace unmoor
