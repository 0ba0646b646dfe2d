#include "systems/items/items.hpp"

#include "model/entity_view.hpp"
#include "model/stacks.hpp"
#include "motion/contact.hpp"
#include "motion/volume_solid.hpp"
#include "motion/walker.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actor_motion.hpp"
#include "world/actors.hpp"
#include "world/item_events.hpp"
#include "world/world.hpp"

namespace unmoor {

namespace {

/// Metres, seconds and ticks.
struct ItemRules {
    /// From a player's box.
    double pickup_reach = 1.1;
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
    const bool carried = solid_or_terrain(around.solids, frame).moved();
    return std::ranges::any_of(Solids(around.solids).subspan(1),
                               [&](const Solid* solid) { return solid->id() != frame && (carried || solid->moved()); });
}

void merge_stacks(World& world) {
    std::map<std::tuple<VolumeId, Cell, ItemId>, Actor*> heaps;
    for (const auto& [id, seen] : world.entities) {
        if (seen.record.kind != EntityKind::item || !seen.record.stack) continue;
        Actor& entity = world.entities.at(id);
        ActorRecord& record = entity.record;
        Actor*& heap = heaps[{record.footing.frame, cell_of(record.footing.feet + Vec3(0, 0.1, 0)), record.stack.item}];
        if (heap && room_on(*world.content, heap->record.stack, record.stack) > 0) {
            pour(*world.content, record.stack, heap->record.stack);
            heap->record.age = std::min(heap->record.age, record.age);
            heap->record.wait = std::max(heap->record.wait, record.wait);
            entity_changed(*heap);
            entity_changed(entity);
        }
        if (record.stack) heap = &entity;
    }
}

/// False once it is gone.
bool tick_item(World& world, Actor& item) {
    ActorRecord& record = item.record;
    record.wait = std::max(0, record.wait - 1);
    if (++record.age > world.record.rules[rule::item_lifetime]) return false;
    const bool resting = item.grounded && record.velocity == Vec3(0.0);
    const bool dozing = resting && (world.record.tick + raw(record.id)) % item_rules.rest_ticks != 0;
    if (dozing && world.moved.empty()) return true;
    const Surroundings around =
        surroundings_of(world, record.footing, 1.0 + glm::length(record.velocity) * tick_seconds);
    if (dozing && !may_be_struck(around, record.footing.frame)) return true;
    move_entity(world, item, around, {.jump = item.swimming}, item_motion);
    const Contact contact = sense(around.solids, bounds_of(world, item));
    // What waits on a belt does not expire.
    if (contact.belt) record.age = 0;
    if (contact.consumes) return false;
    world.emit(DroppedItemOffered{item, around.volumes});
    return static_cast<bool>(record.stack);
}

void gather_items(World& world) {
    if (world.entities.empty()) return;
    if (world.record.tick % item_rules.merge_ticks == 0) {
        merge_stacks(world);
        std::vector<ActorId> emptied;
        for (const auto& [id, entity] : world.entities) {
            if (entity.record.kind == EntityKind::item && !entity.record.stack) emptied.push_back(id);
        }
        for (const ActorId id : emptied) remove_entity(world, id);
    }
    for (Actor& player : world.online_players()) {
        if (player.active()) gather_items_near(world, player);
    }
}

}  // namespace

void gather_items_near(World& world, Actor& actor) {
    const WorldBounds body = bounds_of(world, actor);
    for (Actor* entity : actors_near(world, body.grown(item_rules.pickup_reach))) {
        ActorRecord& record = entity->record;
        const bool is_stuck = record.flight == Flight::lodged && record.stack && !will_return(world, *entity);
        if (entity->is_player() || (record.kind != EntityKind::item && !is_stuck) || record.wait > 0 ||
            body.distance_to(position_of(world, *entity)) > item_rules.pickup_reach) {
            continue;
        }
        const u8 before = record.stack.count;
        pour(*world.content, record.stack, actor.record.inventory.slots);
        if (record.stack.count == before && record.stack) continue;
        entity_changed(*entity);
        // A creature would take them with it if it despawned.
        actor.record.kept |= !actor.is_player();
        if (!record.stack) remove_entity(world, record.id);
    }
}

void install_items(Registry& registry) {
    registry.rules.push_back(rule::item_lifetime);
    registry.drivers["item"] = tick_item;
    registry.every_tick(Phase::after_entities, "gather_items", gather_items);
}

}  // namespace unmoor
