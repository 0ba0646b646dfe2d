#include "sim/entities/entities.hpp"

#include "sim/entities/creatures.hpp"
#include "sim/entities/hazards.hpp"
#include "sim/entities/items.hpp"
#include "sim/groups/groups.hpp"

namespace unmoor {

namespace {

/// An entity stands still unless the world is loaded this far (m) around it.
constexpr int ground_reach = 6;

std::optional<SectionPos> missing_ground(const World& world, WorldPos feet) {
    for (const SectionPos pos : sections_touching(CellBox::at(cell_of(feet)).grown(ground_reach))) {
        if (!world.terrain.find(pos)) return pos;
    }
    return std::nullopt;
}

/// Where terrain unloads, entities lie dormant until it is back.
void wait_for(World& world, Entity& entity, SectionPos missing) {
    const EntityId id = entity.record.id;
    if (!world.options.unload) {
        world.loader.request(missing, 0);
    } else if (entity.record.footing.frame == VolumeId::world) {
        world.dormant.emplace(id, entity.record);
        world.awaited.emplace(missing, id);
        world.entities.erase(id);
    }
}

}  // namespace

Entity& spawn_entity(World& world, EntityKind kind, const Footing& footing, Vec3 velocity) {
    const auto id = static_cast<EntityId>(++world.record.last_entity_id);
    Entity& entity = world.entities[id];
    entity.record = {.id = id, .kind = kind, .footing = footing, .velocity = velocity};
    entity.record.health.points = (*world.content)[kind].health;
    world.unsaved.entities.insert(id);
    return entity;
}

void remove_entity(World& world, EntityId id) {
    world.entities.erase(id);
    world.unsaved.entities.insert(id);
}

void entity_changed(World& world, Entity& entity) {
    ++entity.revision;
    world.unsaved.entities.insert(entity.record.id);
}

WorldPos position_of(const World& world, const Entity& entity) {
    return world.position_of(entity.record.footing);
}

WorldBounds bounds_of(const World& world, const Entity& entity) {
    return bounds_of((*world.content)[entity.record.kind], position_of(world, entity));
}

EntityView view_of(const World& world, const Entity& entity) {
    const EntityRecord& record = entity.record;
    const double heading = heading_of(world.find_volume(record.footing.frame)->pose().rotation);
    return {record.id,
            record.kind,
            record.footing,
            {record.look.yaw - heading, record.look.pitch},
            record.stack,
            record.health.guard > 0,
            record.health.burning > 0,
            is_striking(entity),
            !record.health.alive()};
}

Surroundings surroundings_of(const World& world, const Footing& footing, double reach) {
    const WorldPos feet = world.position_of(footing);
    Surroundings around{volumes_near(world, WorldBounds{feet, feet}.grown(reach))};
    if (std::ranges::find(around.volumes, footing.frame, &NamedVolume::id) == around.volumes.end()) {
        around.volumes.push_back({footing.frame, world.find_volume(footing.frame)});
    }
    for (const NamedVolume& named : around.volumes) {
        const auto group = world.groups.find(named.id);
        const bool moved = group != world.groups.end() && group->second.moved_at == world.record.tick;
        around.earlier.push_back(moved ? group->second.earlier : named.volume->pose());
    }
    return around;
}

double move_entity(World& world, Entity& entity, const Surroundings& around, const WalkInput& input, WalkRules rules) {
    EntityRecord& record = entity.record;
    const CreatureType& type = (*world.content)[record.kind];
    rules.width = type.width;
    rules.height = type.height;
    rules.walk_speed = type.speed;
    const auto frame =
        std::ranges::find(around.volumes, record.footing.frame, &NamedVolume::id) - around.volumes.begin();
    Walker walker{record.footing, around.earlier[frame].to_world(record.footing.feet), record.velocity, record.look,
                  entity.grounded};
    walker.blocked = entity.blocked;
    step_walker(walker, input, around, rules);

    const Vec3 moved = walker.feet - position_of(world, entity);
    if (glm::length(moved) > 1e-6 || walker.footing.frame != record.footing.frame) entity_changed(world, entity);
    record.footing = walker.footing;
    record.velocity = glm::clamp(walker.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    record.look = walker.look;
    entity.grounded = walker.grounded;
    entity.blocked = walker.blocked;
    entity.swimming = walker.swimming;
    return -moved.y;
}

void wake_entities(World& world, SectionPos arrived) {
    const auto [first, last] = world.awaited.equal_range(arrived);
    for (auto each = first; each != last; ++each) {
        world.entities[each->second].record = world.dormant.extract(each->second).mapped();
    }
    world.awaited.erase(first, last);
}

void tick_entities(World& world) {
    // An entity may remove only itself. Those that are made meanwhile start in the next tick.
    const auto newest = static_cast<EntityId>(world.record.last_entity_id);
    for (auto next = world.entities.begin(); next != world.entities.end() && next->first <= newest;) {
        const EntityId id = next->first;
        Entity& entity = next->second;
        const WorldPos feet = position_of(world, entity);
        if (!is_in_range(feet.xyz) || is_in_abyss(feet)) {
            remove_entity(world, id);
        } else if (const std::optional<SectionPos> missing = missing_ground(world, feet)) {
            wait_for(world, entity, *missing);
        } else if (!(entity.record.kind == EntityKind::item ? tick_item(world, entity)
                                                            : tick_creature(world, entity))) {
            remove_entity(world, id);
        }
        next = world.entities.upper_bound(id);
    }
    gather_items(world);
}

}  // namespace unmoor
