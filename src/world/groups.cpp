#include "sim/groups/groups.hpp"

#include "sim/blocks/ticks.hpp"
#include "sim/fluids/holds.hpp"
#include "sim/groups/hooks.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/groups/trim.hpp"
#include "sim/joints/joints.hpp"
#include "sim/vehicles/fitting.hpp"
#include "voxel/tying.hpp"

namespace unmoor {
namespace {

constexpr float slippery_friction = 0.05F;
/// A group gets this share of an entity's knockback, and at most this many m/s.
constexpr double knockback_share = 12.0 / ticks_per_second;
constexpr double max_knockback = 25.0;

/// Only a new piece may lack a body. A saved group that does has been spoilt by a change to its blocks.
Result<> check_group(const Grid& grid, const Pose& pose, bool is_new_piece) {
    if (!is_new_piece && !grid.has_body()) return fail("there is no solid block to make a group of");
    if (!is_in_range(pose.origin.xyz)) return fail("the group would be far outside the world");
    return check_group_size(grid.bounds(), grid.block_count());
}

void disturb(World& world, Group& group) {
    if (group.record.asleep) tell_kind(world, group, {GroupEvent::What::awake});
    if (group.record.debris) world.awake_debris.insert(group.record.id);
    group.record.asleep = false;
    group.record.calm_ticks = 0;
    world.unsaved.groups.try_emplace(group.record.id);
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
    for (const CellBox& box : changed) {
        group.sums.update(group.grid, box);
        group.hull_stale |= !box.empty();
        if (group.brick_sums.empty()) continue;
        group.brick_sums.resize(group.grid.brick_count());
        for (const u32 slot : group.grid.slots_in(box)) group.brick_sums[slot].reset();
    }
    weigh(group);
    for (const CellBox& box : changed) world.space.reshape(group.body, box, group.mass);
    group.record.velocity = world.space.state(group.body).velocity;
    disturb(world, group);
}

void boxes_changed(World& world, Group& group, std::span<const CellBox> boxes, bool reshaped) {
    const VolumeId id = group.record.id;
    if (group.grid.block_count() == 0) return remove_group(world, id);
    if (!group.grid.has_body()) world.bodiless.try_emplace(id, Breakup{world.acting_for});
    if (reshaped) reshape(world, group, boxes);
    world.group_index.place(id, group.grid.world_bounds());
    for (const CellBox& box : boxes) {
        survey_later(world, id, box);
        review_joints(world, id, box);
        find_parts(world, group, box);
        for (const u32 slot : group.grid.slots_in(box)) world.unsaved.groups[id].insert(slot);
        world.events.emplace_back(CellsChanged{id, box});
    }
}

}  // namespace

Result<> check_group_size(const CellBox& bounds, i64 blocks) {
    if (blocks > Grid::max_blocks) return fail("a group holds at most {} blocks", Grid::max_blocks);
    if (!Grid::limits.contains(bounds)) {
        return fail("a group's cells must lie from {} to {} in its grid", Grid::limits.min.x, Grid::limits.max.x);
    }
    if (glm::any(glm::greaterThan(bounds.size(), Int3(max_group_side)))) {
        return fail("a group is at most {} blocks long", max_group_side);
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
    UNMOOR_LET(group, restore_group(world, std::move(grid),
                                    {.id = id,
                                     .kind = def.kind,
                                     .pose = def.pose,
                                     .trim = def.trim,
                                     .born = world.record.tick,
                                     .flags = def.flags,
                                     .debris = def.debris,
                                     .slippery = def.slippery,
                                     .proof = def.proof},
                                    parent != nullptr));
    group->parent = def.parent;
    group->record.ownership = parent ? Ownership{parent->record.ownership.owner, parent->record.ownership.claimed}
                                     : Ownership{world.acting_for};
    set_velocity(world, *group, def.velocity);
    for (u32 slot = 0; slot < group->grid.brick_count(); ++slot) world.unsaved.groups[id].insert(slot);
    return id;
}

Result<Group*> restore_group(World& world, Grid grid, const GroupRecord& record, bool is_new_piece) {
    UNMOOR_LET(kind, world.kinds.find(record.kind, record.flags));
    grid.adopt(kind->rules, false);
    UNMOOR_TRY(check_group(grid, record.pose, is_new_piece));
    Group& group = world.groups.try_emplace(record.id, Group{record, std::move(grid), &kind->kind}).first->second;
    group.grid.place(record.pose);
    group.sums.update(group.grid, group.grid.bounds());
    weigh(group);
    if (const Result<> filled = restore_pools(world, group); !filled) {
        world.groups.erase(record.id);
        return filled.error();
    }
    group.body = world.space.add({.grid = &group.grid,
                                  .mass = group.mass,
                                  .velocity = record.velocity,
                                  .load = record.load,
                                  .asleep = record.asleep,
                                  .settings = settings_of(group),
                                  .owner = record.id});
    if (record.driven) world.space.set_driven(group.body, true);
    if (record.kind == falling_kind) world.falling.insert(record.id);
    if (record.debris && record.asleep) world.sleeping_debris.emplace(record.slept_at, record.id);
    if (record.stray && record.asleep) world.sleeping_strays.emplace(record.slept_at, record.id);
    if (record.debris && !record.asleep) world.awake_debris.insert(record.id);
    world.group_index.place(record.id, group.grid.world_bounds());
    survey_later(world, record.id, group.grid.bounds());
    find_parts(world, group, group.grid.bounds());
    resume_scheduled_ticks(world, record.id, group.grid.bounds());
    for (const auto& [cell, flame] : group.grid.flames) world.ticks.scheduled.insert({flame.due, record.id, cell});
    if (record.asleep) world.heat.warm.insert(record.id);
    if (record.needs_load_check) world.load_check_queue.insert(record.id);
    world.events.emplace_back(GroupAdded{record.id});
    tell_kind(world, group, {GroupEvent::What::joined});
    return &group;
}

void remove_group(World& world, VolumeId id) {
    const Group& group = world.groups.at(id);
    abandon(world, group);
    for (const JointId joint : joints_of(world, id)) remove_joint(world, joint);
    tell_kind(world, group, {GroupEvent::What::left});
    world.falling.erase(id);
    world.hull_surveys.erase(id);
    world.judgements.erase(id);
    world.load_check_queue.erase(id);
    world.awake_debris.erase(id);
    world.group_index.remove(id);
    world.space.remove(group.body);
    world.groups.erase(id);
    world.unsaved.groups.try_emplace(id);
    world.events.emplace_back(GroupRemoved{id});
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

void group_cells_changed(World& world, Group& group, const CellBox& box, bool reshaped) {
    boxes_changed(world, group, {&box, 1}, reshaped);
}

void group_cells_changed(World& world, Group& group, std::span<const Cell> cells, bool reshaped) {
    std::vector<BrickPatch> patches = patches_of(cells);
    std::ranges::sort(patches, {}, &BrickPatch::pos);
    std::vector<CellBox> boxes;
    boxes.reserve(patches.size());
    CellBox all;
    for (const BrickPatch& patch : patches) all = all.joined(boxes.emplace_back(box_of(patch)));
    if (containing<Bricks>(all).count() <= 2 * std::ssize(boxes)) {
        return boxes_changed(world, group, {&all, 1}, reshaped);
    }
    // Those that keep some of the body come first, so that it is never without a shape.
    std::ranges::stable_partition(boxes, [&](const CellBox& box) {
        const Brick* brick = group.grid.find_brick(containing<Bricks>(box.min));
        return brick && brick->solid().count() > 0;
    });
    boxes_changed(world, group, boxes, reshaped);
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

void trim(World& world, Group& group) {
    if (!group.grid.has_body()) return;
    set_trim(world, group,
             (is_surveyed(world, group) ? plan_trim(group.grid, *group.hull) : plan_trim(group.grid)).trim);
}

void set_trim(World& world, Group& group, const Trim& trim) {
    group.record.trim = trim;
    reshape(world, group, std::array{CellBox()});
    find_parts(world, group, {});
}

}  // namespace unmoor
