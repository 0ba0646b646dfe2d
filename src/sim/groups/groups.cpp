#include "sim/groups/groups.hpp"

#include "sim/blocks/drops.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/entities/entities.hpp"
#include "sim/groups/falling.hpp"
#include "sim/groups/trim.hpp"
#include "sim/players/players.hpp"

namespace unmoor {
namespace {

void disturb(World& world, Group& group) {
    group.record.asleep = false;
    group.record.calm_ticks = 0;
    world.unsaved.groups.try_emplace(group.record.id);
}

void reshape(World& world, Group& group, const CellBox& changed) {
    group.sums.update(group.grid, changed);
    group.mass = group.sums.properties(group.record.trim);
    world.space.reshape(group.body, changed, group.mass);
    group.record.velocity = world.space.state(group.body).velocity;
    disturb(world, group);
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

Result<> check_group(const Grid& grid, const GroupDef& def) {
    if (def.kind != "build" && def.kind != falling_kind) return fail("there is no group kind \"{}\"", def.kind);
    if (grid.solid_count() == 0) return fail("there is no solid block to make a group of");
    if (!is_in_range(def.pose.origin.xyz)) return fail("the group would be far outside the world");
    return check_group_size(grid.bounds(), grid.block_count());
}

Result<VolumeId> add_group(World& world, Grid grid, const GroupDef& def) {
    UNMOOR_TRY(check_group(grid, def));
    const auto id = static_cast<VolumeId>(++world.record.last_group_id);
    Group& group =
        restore_group(world, std::move(grid),
                      {.id = id, .kind = def.kind, .pose = def.pose, .trim = def.trim, .born = world.record.tick});
    set_velocity(world, group, def.velocity);
    for (u32 slot = 0; slot < group.grid.brick_count(); ++slot) world.unsaved.groups[id].insert(slot);
    return id;
}

Group& restore_group(World& world, Grid grid, const GroupRecord& record) {
    Group& group = world.groups.emplace(record.id, Group{record, std::move(grid)}).first->second;
    group.grid.place(record.pose);
    group.sums.update(group.grid, group.grid.bounds());
    group.mass = group.sums.properties(record.trim);
    group.body = world.space.add({.grid = &group.grid,
                                  .mass = group.mass,
                                  .velocity = record.velocity,
                                  .load = record.load,
                                  .asleep = record.asleep,
                                  .owner = record.id});
    if (record.driven) world.space.set_driven(group.body, true);
    if (record.kind == falling_kind) world.falling.insert(record.id);
    world.group_index.place(record.id, group.grid.world_bounds());
    survey_later(world, record.id, group.grid.bounds());
    resume_scheduled_ticks(world, record.id, group.grid.bounds());
    world.events.emplace_back(GroupAdded{record.id});
    return group;
}

void remove_group(World& world, VolumeId id, const std::optional<Pose>& moored) {
    const Group& group = world.groups.at(id);
    const auto put_ashore = [&](Footing& footing) {
        if (footing.frame != id) return false;
        footing = {VolumeId::world, GridPos(moored.value_or(group.record.pose).to_world(footing.feet).xyz)};
        return true;
    };
    for (auto& [name, player] : world.players) {
        if (player.record.bed && put_ashore(*player.record.bed)) world.unsaved.players.insert(name);
        if (!put_ashore(player.record.footing)) continue;
        if (moored) place_player(world, player, player.record.footing);
        player.grounded = false;
        world.unsaved.players.insert(name);
    }
    for (auto& [entity_id, entity] : world.entities) {
        if (!put_ashore(entity.record.footing)) continue;
        if (!moored && !world.falling.contains(id))
            entity.record.velocity += group.velocity_at(position_of(world, entity));
        entity.grounded = false;
        entity.mind = {};
        entity_changed(world, entity);
    }
    world.falling.erase(id);
    world.group_index.remove(id);
    world.space.remove(group.body);
    world.groups.erase(id);
    world.unsaved.groups.try_emplace(id);
    world.events.emplace_back(GroupRemoved{id});
}

std::vector<NamedVolume> volumes_near(const World& world, const WorldBounds& box) {
    std::vector<NamedVolume> volumes{{VolumeId::world, &world.terrain}};
    for (const VolumeId id : world.group_index.near(box)) {
        if (const Grid& grid = world.groups.at(id).grid; grid.world_bounds().overlaps(box))
            volumes.push_back({id, &grid});
    }
    return volumes;
}

void group_cells_changed(World& world, Group& group, const CellBox& box, bool reshaped) {
    if (group.grid.solid_count() == 0) {
        drop_all_blocks(world, group);
        return remove_group(world, group.record.id);
    }
    if (reshaped) reshape(world, group, box);
    world.group_index.place(group.record.id, group.grid.world_bounds());
    survey_later(world, group.record.id, box);
    for (const u32 slot : group.grid.slots_in(box)) world.unsaved.groups[group.record.id].insert(slot);
    world.events.emplace_back(CellsChanged{group.record.id, box});
}

void set_velocity(World& world, Group& group, const Velocity& velocity) {
    world.space.set_velocity(group.body, velocity);
    group.record.velocity = world.space.state(group.body).velocity;
    disturb(world, group);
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
    group.record.trim = plan_trim(group.grid).trim;
    reshape(world, group, {});
}

}  // namespace unmoor
