#include "sim/entities/entities.hpp"

#include "sim/blast/charges.hpp"
#include "sim/claims.hpp"
#include "sim/entities/creatures.hpp"
#include "sim/entities/hazards.hpp"
#include "sim/entities/items.hpp"
#include "sim/entities/projectiles.hpp"
#include "sim/entities/pushing.hpp"
#include "sim/groups/groups.hpp"
#include "sim/players/players.hpp"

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

/// False once it is gone.
bool tick_entity(World& world, Entity& entity) {
    switch ((*world.content)[entity.record.kind].role) {
    case EntityRole::item: return tick_item(world, entity);
    case EntityRole::tnt: return tick_fuse(world, entity);
    case EntityRole::projectile: {
        const bool by_creature = entity.record.shooter != EntityId::none;
        const OnBehalf doing(world, by_creature ? "" : entity.record.owner, by_creature);
        return tick_projectile(world, entity);
    }
    case EntityRole::creature: break;
    }
    return tick_creature(world, entity);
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

Entity& summon(World& world, EntityKind kind, WorldPos at, Vec3 velocity) {
    const Content& content = *world.content;
    const EntityRole role = content[kind].role;
    Entity& entity = role == EntityRole::projectile ? loose(world, kind, VolumeId::world, at, velocity)
                                                    : spawn_entity(world, kind, footing_at(world, at), velocity);
    entity.record.kept = true;
    for (size_t id = 1; id < content.item_count() && !entity.record.stack; ++id) {
        const ItemType& item = content[static_cast<ItemId>(id)];
        const std::optional<Charge>& charge = content[item.block].charge;
        if (role == EntityRole::tnt && charge) entity.record.wait = charge->fuse;
        if ((role == EntityRole::tnt && charge) || item.projectile == kind) {
            entity.record.stack = {static_cast<ItemId>(id), 1};
        }
    }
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
    const bool flies = (*world.content)[record.kind].role == EntityRole::projectile;
    return {record.id,
            record.kind,
            record.footing,
            flies ? Look::along(record.heading) : Look{record.look.yaw - heading, record.look.pitch},
            record.stack,
            record.health.guard > 0,
            record.health.burning > 0,
            is_striking(entity),
            !record.health.alive()};
}

const Pose& earlier_pose(const World& world, const Group& group) {
    return group.moved_at == world.record.tick && group.moved_at != 0 ? group.earlier : group.record.pose;
}

double stride_of(const World& world, const Group& group) {
    const Pose& before = earlier_pose(world, group);
    const Pose& now = group.record.pose;
    if (before == now) return 0.0;
    const GridBounds box = bounds_of(group.grid.bounds());
    const Quat turn = now.rotation * glm::conjugate(before.rotation);
    return glm::length(now.to_world(box.center()) - before.to_world(box.center())) +
           2.0 * glm::length(Vec3(turn.x, turn.y, turn.z)) * glm::length(box.half_size());
}

void measure_strides(World& world) {
    world.longest_stride = 0.0;
    for (const VolumeId id : world.moved) {
        world.longest_stride = std::max(world.longest_stride, stride_of(world, world.groups.at(id)));
    }
}

Surroundings surroundings_of(const World& world, const Footing& footing, double reach) {
    const WorldPos feet = world.position_of(footing);
    const auto frame = world.groups.find(footing.frame);
    Surroundings around;
    around.add({VolumeId::world, &world.terrain}, Pose());
    WorldBounds near = WorldBounds{feet, feet}.grown(reach);
    if (frame != world.groups.end()) {
        const Pose& before = earlier_pose(world, frame->second);
        around.add({footing.frame, &frame->second.grid}, before);
        near = near.swept(before.to_world(footing.feet) - feet);
    }
    for (const VolumeId id : world.group_index.near(near.grown(world.longest_stride))) {
        const Group& group = world.groups.at(id);
        if (id != footing.frame && group.grid.world_bounds().grown(stride_of(world, group)).overlaps(near)) {
            around.add({id, &group.grid}, earlier_pose(world, group));
        }
    }
    return around;
}

double move_entity(World& world, Entity& entity, const Surroundings& around, const WalkInput& input, WalkRules rules) {
    EntityRecord& record = entity.record;
    const CreatureType& type = (*world.content)[record.kind];
    rules.width = type.width;
    rules.height = type.height;
    rules.walk_speed = type.speed;
    const Solid& frame = solid_named(around.solids, record.footing.frame);
    Walker walker{record.footing, frame.earlier().to_world(record.footing.feet), record.velocity, record.look,
                  entity.grounded};
    walker.blocked = entity.blocked;
    const Footfall footfall = step_walker(walker, input, around.solids, rules);

    const Vec3 moved = walker.feet - position_of(world, entity);
    if (glm::length(moved) > 1e-6 || walker.footing.frame != record.footing.frame) entity_changed(world, entity);
    record.footing = walker.footing;
    record.velocity = glm::clamp(walker.velocity, -max_entity_speed / 2.0, max_entity_speed / 2.0);
    record.look = walker.look;
    entity.grounded = walker.grounded;
    entity.blocked = walker.blocked;
    entity.swimming = walker.swimming;
    pass_on_footfall(world, entity, footfall);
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
        const bool lost = !is_in_range(feet.xyz) || is_in_abyss(feet);
        const std::optional<SectionPos> missing = lost ? std::nullopt : missing_ground(world, feet);
        if ((lost || (missing && world.options.unload)) && will_return(world, entity)) turn_back(world, entity);
        const bool needs_no_ground = entity.record.flight == Flight::returning;
        if (missing && !needs_no_ground) {
            wait_for(world, entity, *missing);
        } else if ((lost && !needs_no_ground) || !tick_entity(world, entity)) {
            remove_entity(world, id);
        }
        next = world.entities.upper_bound(id);
    }
    gather_items(world);
}

}  // namespace unmoor
