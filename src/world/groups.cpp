#include "world/groups.hpp"

#include "model/entity_view.hpp"
#include "voxel/tying.hpp"
#include "world/actors.hpp"
#include "world/block_ticks.hpp"
#include "world/group_hooks.hpp"
#include "world/joints.hpp"
#include "world/mass.hpp"
#include "world/relocation.hpp"

namespace unmoor {
namespace {

constexpr float slippery_friction = 0.05F;
/// A group gets this share of an entity's knockback, and at most this many m/s.
constexpr double knockback_share = 12.0 / ticks_per_second;
constexpr double max_knockback = 25.0;

/// Only a new piece may lack a body. A saved group that does has been spoilt by a change to its blocks.
Result<> check_group(const Grid& grid, const Pose& pose, bool is_new_piece) {
    if (!is_new_piece && !grid.has_body()) return fail("there is no solid block to make a build of");
    if (!is_in_range(pose.origin.xyz)) return fail("the build would be far outside the world");
    return check_group_size(grid.bounds(), grid.block_count());
}

void disturb(World& world, Group& group) {
    if (group.record.asleep) tell_kind(world, group, {GroupEvent::What::awake});
    group.record.asleep = false;
    group.record.calm_ticks = 0;
    world.emit(GroupRestChanged{group});
}

physics::BodySettings settings_of(const Group& group) {
    physics::BodySettings settings = group.kind->body;
    if (group.record.slippery) settings.friction = slippery_friction;
    if (group.held) settings.gravity_factor = 0.0F;
    return settings;
}

void weigh(Group& group) {
    group.mass = group.grid.has_body() ? group.sums.properties(group.record.trim) : mass_of_remains(group.grid);
    group.mass.inertia *= group.kind->inertia_factor;
}

void reshape(World& world, Group& group, std::span<const CellBox> changed) {
    for (const CellBox& box : changed) group.sums.update(group.grid, box);
    weigh(group);
    for (const CellBox& box : changed) world.space.reshape(group.body, box, group.mass);
    group.record.velocity = world.space.state(group.body).velocity;
    disturb(world, group);
    world.emit(GroupReshaped{group, changed});
}

/// Only a new piece may lack a body.
Result<Group*> admit_group(World& world, Grid grid, GroupRecord record, bool is_new, bool is_piece) {
    UNMOOR_LET(kind, world.kinds.find(record.kind, record.flags));
    grid.adopt(kind->rules, false);
    UNMOOR_TRY(check_group(grid, record.pose, is_piece));
    const VolumeId id = record.id;
    for (const PlacedFlame& each : std::exchange(record.flames, {})) grid.flames[each.cell] = each.flame;
    record.outline.reset();
    Group& group = world.groups.add(id, Group{{}, std::move(record), std::move(grid), &kind->kind});
    group.load(world.registry.component_types, group.record.components);
    group.grid.place(group.record.pose);
    group.sums.update(group.grid, group.grid.bounds());
    weigh(group);
    if (const Result<> restored = world.emit(GroupRestoring{group}).outcome; !restored) {
        world.groups.unload(id);
        return restored.error();
    }
    group.body = world.space.add({.grid = &group.grid,
                                  .mass = group.mass,
                                  .velocity = group.record.velocity,
                                  .load = group.record.load,
                                  .asleep = group.record.asleep,
                                  .settings = settings_of(group),
                                  .owner = id});
    if (group.record.driven) world.space.set_driven(group.body, true);
    if (group.kind->on_event && group.kind->hears_ticks) world.groups_hearing_ticks.insert(id);
    world.group_index.place(id, group.grid.world_bounds());
    look_for_restless_blocks(world, id, group.grid.bounds());
    resume_scheduled_ticks(world, id, group.grid.bounds());
    world.emit(GroupAdded{id, is_new});
    return &group;
}

void drop_body(World& world, const Group& group) {
    world.groups_hearing_ticks.erase(group.record.id);
    world.group_index.remove(group.record.id);
    world.space.remove(group.body);
}

}  // namespace

Result<> check_group_size(const CellBox& bounds, i64 blocks) {
    if (blocks > Grid::max_blocks) return fail("a build holds at most {} blocks", Grid::max_blocks);
    if (!Grid::limits.contains(bounds)) {
        return fail("a build's cells must lie from {} to {} in its grid", Grid::limits.min.x, Grid::limits.max.x);
    }
    if (glm::any(glm::greaterThan(bounds.size(), Int3(max_group_side)))) {
        return fail("a build is at most {} blocks long", max_group_side);
    }
    return {};
}

Result<> prepare_group(World& world, Grid& grid, const GroupDef& def) {
    UNMOOR_LET(kind, world.kinds.find(def.kind, def.flags));
    const Group* parent = world.find_group(def.parent);
    grid.adopt(kind->rules, !parent || parent->record.kind != def.kind);
    return check_group(grid, def.pose, parent != nullptr);
}

Result<VolumeId> add_group(World& world, Grid grid, const GroupDef& def) {
    UNMOOR_TRY(prepare_group(world, grid, def));
    const Group* parent = world.find_group(def.parent);
    if (!def.is_tied && (!parent || parent->record.kind != def.kind)) tie_parts(grid);
    const auto id = static_cast<VolumeId>(++world.record.last_group_id);
    UNMOOR_LET(group, admit_group(world, std::move(grid),
                                  {.id = id,
                                   .kind = def.kind,
                                   .pose = def.pose,
                                   .trim = def.trim,
                                   .born = world.record.tick,
                                   .flags = def.flags,
                                   .debris = def.debris,
                                   .stray = def.stray,
                                   .slippery = def.slippery,
                                   .ownership = def.ownership,
                                   .parent = def.parent},
                                  true, parent != nullptr));
    tell_kind(world, *group, {GroupEvent::What::joined});
    set_velocity(world, *group, def.velocity);
    return id;
}

Result<Group*> restore_group(World& world, Grid grid, GroupRecord record) {
    return admit_group(world, std::move(grid), std::move(record), false, false);
}

void remove_group(World& world, VolumeId id) {
    const Group& group = world.groups.at(id);
    abandon(world, group);
    for (const JointId joint : joints_of(world, id)) remove_joint(world, joint);
    tell_kind(world, group, {GroupEvent::What::left});
    drop_body(world, group);
    world.groups.erase(id);
    world.emit(GroupRemoved{id});
}

void unload_group(World& world, VolumeId id) {
    drop_body(world, std::as_const(world.groups).at(id));
    world.groups.unload(id);
    world.emit(GroupRemoved{id, true});
}

void update_body(World& world, Group& group, std::span<const CellBox> changed, bool reshaped) {
    if (!group.grid.has_body()) world.bodiless.try_emplace(group.record.id);
    if (reshaped) reshape(world, group, changed);
    world.group_index.place(group.record.id, group.grid.world_bounds());
}

void index_group(World& world, const Group& group, const WorldBounds& bounds) {
    world.group_index.place(group.record.id, bounds);
    for (const ActorId rider : riders_of(world, group.record.id)) {
        world.actor_index.place(rider, bounds_of(world, *world.find_actor(rider)));
    }
}

void keep_group(World& world, Group& group) {
    group.record.debris = group.record.stray = false;
    world.emit(GroupRestChanged{group});
}

GroupFacts facts_of(const World& world, const Group& group) {
    return world.ask(GroupFacts{group});
}

GroupOutline outline_of(const World& world, const Group& group) {
    const GroupFacts facts = facts_of(world, group);
    const Grid& grid = group.grid;
    return {grid.bounds(),   grid.block_count(), static_cast<u32>(grid.brick_count()),
            group.mass.mass, group.mass.center,  facts.has_helm || facts.has_seat};
}

std::string handler_of(const World& world, const Group& group) {
    return world.record.tick - group.held_at <= crush_rules.credit_ticks ? group.holder : "";
}

std::vector<NamedVolume> volumes_near(const World& world, const WorldBounds& box) {
    std::vector<NamedVolume> volumes{{VolumeId::world, &world.terrain}};
    for (const VolumeId id : world.group_index.near(box)) {
        if (const Grid& grid = world.groups.at(id).grid; grid.world_bounds().overlaps(box)) {
            volumes.push_back({id, &grid});
        }
    }
    return volumes;
}

void set_velocity(World& world, Group& group, const Velocity& velocity) {
    world.space.set_velocity(group.body, velocity);
    group.record.velocity = world.space.state(group.body).velocity;
    disturb(world, group);
}

void refresh_settings(World& world, const Group& group) {
    world.space.set_settings(group.body, settings_of(group));
}

void knock_back(World& world, Group& group, Vec3 velocity) {
    const double speed = glm::length(velocity) * knockback_share;
    if (speed > 0.0) {
        apply_impulse(world, group, glm::normalize(velocity) * std::min(speed, max_knockback) * group.mass.mass,
                      group.center());
    }
}

void apply_impulse(World& world, Group& group, Vec3 impulse, WorldPos at) {
    if (group.record.driven) return;
    const Velocity& now = group.record.velocity;
    const Vec3 twist = glm::inverse(group.world_inertia()) * glm::cross(at - group.center(), impulse);
    set_velocity(world, group, {now.linear + impulse / group.mass.mass, now.spin + twist});
}

void drive(World& world, Group& group, const std::optional<Velocity>& motion) {
    group.record.driven = motion.has_value();
    world.space.set_driven(group.body, group.record.driven);
    set_velocity(world, group, motion.value_or(group.record.velocity));
}

void set_trim(World& world, Group& group, const Trim& trim) {
    group.record.trim = trim;
    reshape(world, group, std::array{CellBox()});
}

}  // namespace unmoor
