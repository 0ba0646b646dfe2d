#include "sim/groups/moor.hpp"

#include <numbers>

#include "model/turning.hpp"
#include "sim/behaviours/table.hpp"
#include "sim/blocks/drops.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/blocks/reactions.hpp"
#include "sim/blocks/ticks.hpp"
#include "sim/claims.hpp"
#include "sim/fire/flames.hpp"
#include "sim/fluids/holds.hpp"
#include "sim/fluids/pouring.hpp"
#include "sim/groups/groups.hpp"
#include "sim/groups/relocation.hpp"
#include "sim/players/players.hpp"
#include "sim/vehicles/seats.hpp"

namespace unmoor {

namespace {

/// Fails if a player or another group would be inside the group as it lies at `berth`.
Result<> check_nobody_buried(const World& world, const Group& group, const Pose& berth, const CellBox& box) {
    const auto buries = [&](WorldPos point) { return is_solid_at(group.grid, berth.to_grid(point)); };
    for (const auto& [name, player] : world.players) {
        const WorldPos waist = player_bounds(position_of(world, player)).center();
        if (player.active() && player.record.footing.frame != group.record.id && buries(waist)) {
            return fail("{} is in the way", name);
        }
    }
    for (const VolumeId other : world.group_index.near(in_world(bounds_of(box)))) {
        const Group& near = world.groups.at(other);
        const bool inside = buries(near.center()) && is_solid_at(near.grid, near.mass.center);
        if (other != group.record.id && inside) return fail("group {} is in the way", raw(other));
    }
    return {};
}

}  // namespace

Result<> moor(World& world, VolumeId id, std::optional<Pose> at) {
    Group& group = world.groups.at(id);
    const Content& content = *world.content;
    constexpr double quarter = std::numbers::pi / 2.0;
    const auto quarters_left =
        static_cast<int>(std::lround(heading_of(at.value_or(group.record.pose).rotation) / quarter));
    Pose berth{.rotation = glm::angleAxis(quarters_left * quarter, Vec3(0, 1, 0))};
    berth.origin = WorldPos(glm::round(group.center().xyz - berth.rotation * group.mass.center.xyz));
    berth = at.value_or(berth);
    const auto ashore = [&](Cell cell) { return cell_of(berth.to_world(center_of(cell))); };

    CellBox box;
    group.grid.for_each_block([&](Cell cell, StateId /*state*/) { box = box.joined(CellBox::at(ashore(cell))); });
    UNMOOR_TRY(check_world_box(box));
    // The console and scripts act for nobody, and may moor anywhere.
    for (const Claim& claim : world.acting_for.empty() ? std::span<const Claim>() : world.record.claims) {
        const CellBox shared = claim.lines.clipped({{box.min.x, 0, box.min.z}, {box.max.x, 0, box.max.z}});
        if (!shared.empty()) UNMOOR_TRY(check_leave(world, VolumeId::world, shared.min));
    }
    UNMOOR_TRY(load_terrain(world, box.grown(1)));
    std::vector<Cell> taken;
    group.grid.for_each_block([&](Cell cell, StateId /*state*/) {
        if (world.terrain.block(ashore(cell)) != StateId::air) taken.push_back(ashore(cell));
    });
    for (const Cell cell : taken) {
        if (const BlockState& there = content[world.terrain.block(cell)]; there.collides()) {
            return fail("{} is in the way at {}, {}, {}", there.type->name, cell.x, cell.y, cell.z);
        }
    }

    UNMOOR_TRY(check_nobody_buried(world, group, berth, box));
    survey_now(world, group);

    for (const Cell cell : taken) {
        Site site(world, VolumeId::world, cell);
        if (!site.type().replaceable) drop_block(site, {});
        world.terrain.set(cell, {StateId::air, world.terrain.fluid(cell)});
    }
    std::map<StateId, StateId> turned_states;
    std::vector<Cell> arrivals;
    group.grid.for_each_block([&](Cell cell, StateId state) {
        const auto [known, added] = turned_states.try_emplace(state);
        if (added) known->second = turned(content, state, -quarters_left);
        const Cell to = ashore(cell);
        if (cares_for_arrival(*content[state].type)) arrivals.push_back(to);
        world.terrain.set(to,
                          {known->second, content[state].geometry->model_is_cube ? Fluid() : world.terrain.fluid(to)});
    });
    for (const Cell cell : group.grid.cells_with_data(group.grid.bounds())) {
        BlockData data = *group.grid.data(cell);
        data.brace = 1.0F;
        world.terrain.set_data(ashore(cell), std::move(data));
    }
    put_fluid_ashore(world, group, berth);
    std::vector<Player*> riders;
    for (auto& [name, player] : world.players) {
        if (player.record.footing.frame != id) continue;
        if (player.record.seat) leave_seat(world, player);
        riders.push_back(&player);
    }
    relocate(world, {id, VolumeId::world, berth});
    for (Player* rider : riders) place_player(world, *rider, rider->record.footing);
    const std::map<Cell, Flame> flames = group.grid.flames;
    remove_group(world, id);
    terrain_cells_changed(world, box);
    for (const auto& [cell, flame] : flames) kindle({world, VolumeId::world, ashore(cell)}, flame.age);
    resume_scheduled_ticks(world, VolumeId::world, box);
    for (const Cell cell : arrivals) {
        Site site(world, VolumeId::world, cell);
        on_arrival(site);
    }
    std::vector<CellBox> replaced;
    std::ranges::transform(taken, std::back_inserter(replaced), CellBox::at);
    return react_around(world, VolumeId::world, replaced);
}

}  // namespace unmoor
