#include "world/moor.hpp"

#include "model/turning.hpp"
#include "motion/obstacles.hpp"
#include "motion/volume_solid.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/behaviours.hpp"
#include "world/block_ticks.hpp"
#include "world/cargo.hpp"
#include "world/cell_boxes.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/grid_placement.hpp"
#include "world/groups.hpp"
#include "world/overlap.hpp"
#include "world/reactions.hpp"
#include "world/relocation.hpp"
#include "world/site.hpp"
#include "world/streaming.hpp"
#include "world/terrain_cursor.hpp"

namespace unmoor {

namespace {

/// Blocks may come to lie this far (m) inside each other, which only nudges them apart.
constexpr double harmless_overlap = 0.1;
/// Half the size of the part of a player that must be clear. One whom only the rest touches is pushed aside.
constexpr Vec3 player_core(0.05, 0.6, 0.05);

/// A group, and where mooring will put it.
struct Landing {
    const Group* group = nullptr;
    Pose pose;
};

/// The ship, and then its cargo.
std::vector<Landing> plan_landings(const World& world, const Group& ship, const Pose& berth, const Agent& by) {
    std::vector<Landing> landings{{&ship, berth}};
    const Quat turn = berth.rotation * glm::conjugate(ship.record.pose.rotation);
    for (const VolumeId id : cargo_of(world, ship, by)) {
        const Group& cargo = world.groups.at(id);
        landings.push_back({&cargo,
                            {berth.to_world(ship.record.pose.to_grid(cargo.record.pose.origin)),
                             glm::normalize(turn * cargo.record.pose.rotation)}});
    }
    return landings;
}

/// Fails if a player or a group that stays behind would be inside one that is moved, or cargo inside the ground.
Result<> check_nothing_buried(World& world, std::span<const Landing> landings) {
    std::set<VolumeId> moving;
    for (const Landing& landing : landings) moving.insert(landing.group->record.id);
    for (const auto& [group, pose] : landings) {
        const WorldBounds bounds = pose.to_world(bounds_of(group->grid.bounds())).grown(1.0);
        const VolumeSolid solid({group->record.id, &group->grid}, pose, pose, CellBlock::Layers::solids);
        for (const Actor& player : world.online_players()) {
            if (!player.active() || moving.contains(player.record.footing.frame)) continue;
            const WorldPos chest = position_of(world, player) + Vec3(0.0, 1.1, 0.0);
            if (Obstacles(std::array<const Solid*, 1>{&solid}, player_core, {}, {chest, chest}).overlaps(chest)) {
                return fail("{} is in the way", player.record.name);
            }
        }
        for (const VolumeId id : world.group_index.near(bounds)) {
            const Group& other = world.groups.at(id);
            if (!moving.contains(id) &&
                find_overlap(other.grid, other.record.pose, group->grid, pose, harmless_overlap)) {
                return fail("build {} is in the way", raw(id));
            }
        }
        if (group == landings.front().group) continue;
        UNMOOR_TRY(load_terrain(world, cells_of(bounds)));
        if (const std::optional<Cell> cell = find_overlap(group->grid, pose, world.terrain, {}, harmless_overlap)) {
            return fail("{} at {}, {}, {} is in the way of build {}, which is aboard",
                        (*world.content)[world.terrain.block(*cell)].type->name, cell->x, cell->y, cell->z,
                        raw(group->record.id));
        }
    }
    return {};
}

/// The cells of the world whose blocks, such as plants, a grid's will replace. It fails if one of them is solid.
Result<std::vector<Cell>> cells_to_clear(World& world, const Grid& grid, const GridPlacement& ashore) {
    std::vector<Cell> taken;
    TerrainCursor terrain(world.terrain);
    grid.for_each_block([&](Cell cell, StateId /*state*/) {
        if (terrain.block(ashore(cell)) != StateId::air) taken.push_back(ashore(cell));
    });
    for (const Cell cell : taken) {
        if (const BlockState& there = (*world.content)[terrain.block(cell)]; there.collides()) {
            return fail("{} is in the way at {}, {}, {}", there.type->name, cell.x, cell.y, cell.z);
        }
    }
    return taken;
}

/// Stores a grid's blocks and their data in the world. Returns the cells of those that care for their arrival.
std::vector<Cell> write_ashore(World& world, const Grid& grid, const GridPlacement& ashore) {
    const Content& content = *world.content;
    const int quarters_left = GridPlacement::quarter_turns(ashore.pose().rotation);
    // For each state: what it is turned into, and whether it cares for its arrival.
    std::unordered_map<StateId, std::pair<StateId, bool>> known;
    std::vector<Cell> arrivals;
    grid.for_each_block([&](Cell cell, StateId state) {
        const auto [entry, added] = known.try_emplace(state);
        if (added) {
            entry->second = {turned(content, state, -quarters_left),
                             has_any(world, *content[state].type, &BlockBehaviour::arrival)};
        }
        const Cell to = ashore(cell);
        if (entry->second.second) arrivals.push_back(to);
        Section& section = *world.terrain.edit(containing<Sections>(to));
        const int index = index_in<Sections>(to);
        section.blocks.set(index, raw(entry->second.first));
        section.built.set(index);
        if (content[state].geometry->model_is_cube) section.fluids.set(index, Fluid());
    });
    for (const Cell cell : grid.cells_with_data(grid.bounds())) {
        BlockData data = *grid.data(cell);
        data.brace = 1.0F;
        world.terrain.set_data(ashore(cell), std::move(data));
    }
    return arrivals;
}

/// The boxes of the world that a group's blocks will take, and those that systems will write to.
std::vector<CellBox> ground_needed(World& world, Group& group, const GridPlacement& ashore) {
    return world.emit(BerthRequest{group, ashore, ashore.brick_boxes(group.grid)}).boxes;
}

}  // namespace

Result<bool> load_berth(World& world, VolumeId id, std::optional<Pose> at, size_t budget) {
    Group& group = world.groups.at(id);
    const GridPlacement ashore(at.value_or(nearest_berth(group)));
    return load_terrain_near(world, ground_needed(world, group, ashore), 1, budget);
}

Result<> moor(World& world, VolumeId id, const Agent& by, std::optional<Pose> at) {
    Group& group = world.groups.at(id);
    Pose berth = at.value_or(nearest_berth(group));
    if (!by.is_nobody()) {
        const CellBox around = cells_of(berth.to_world(bounds_of(group.grid.bounds()).grown(-0.25)));
        const BeforeMoor asked = world.emit(BeforeMoor{by, group, around});
        UNMOOR_TRY(asked.answer);
        berth.origin = berth.origin + Vec3(asked.offset);
    }
    const GridPlacement ashore(berth);
    const std::vector<CellBox> bricks = ashore.brick_boxes(group.grid);
    CellBox box;
    for (const CellBox& brick : bricks) box = box.joined(brick);
    UNMOOR_TRY(check_world_box(box));
    UNMOOR_TRY(check_access(world, by, VolumeId::world, box, Access::move));
    UNMOOR_TRY(world.ask(MooringQuery{group, box, by}).answer);
    UNMOOR_TRY(load_terrain_near(world, ground_needed(world, group, ashore), 1));
    UNMOOR_LET(taken, cells_to_clear(world, group.grid, ashore));
    const std::vector<Landing> landings = plan_landings(world, group, ashore.pose(), by);
    UNMOOR_TRY(check_nothing_buried(world, landings));

    for (const Cell cell : taken) {
        Site site(world, VolumeId::world, cell, by);
        if (!site.type().replaceable) drop_block(site, {});
        world.terrain.set_block(cell, StateId::air);
    }
    const std::vector<Cell> arrivals = write_ashore(world, group.grid, ashore);
    ChangedCells changed;
    for (const CellBox& brick : bricks) changed.add(brick);
    world.emit(MooringBegun{group, ashore, box, changed});

    const std::vector<ActorId> riders = riders_of(world, id);
    relocate(world, {id, VolumeId::world, ashore.pose()});
    for (const ActorId each : riders) {
        if (Actor& rider = *world.find_actor(each); rider.is_player()) place_actor(world, rider, rider.record.footing);
    }
    const Grid blocks = group.grid;
    remove_group(world, id);
    for (const auto& [cargo, pose] : std::span(landings).subspan(1)) {
        move_group(world, world.groups.at(cargo->record.id), pose, {});
    }
    // From the top down, each line of cells loses its sight of the sky only once.
    std::vector<CellBox> parts = changed.boxes();
    std::ranges::reverse(parts);
    cells_changed(world, VolumeId::world, parts);
    world.emit(MooringDone{blocks, ashore, by});
    resume_scheduled_ticks(world, VolumeId::world, box);
    for (const Cell cell : arrivals) {
        Site site(world, VolumeId::world, cell, by);
        on_arrival(site);
    }
    std::vector<CellBox> replaced;
    std::ranges::transform(taken, std::back_inserter(replaced), CellBox::at);
    return react_around(world, VolumeId::world, replaced, by);
}

Pose nearest_berth(const Group& group) {
    const int quarters_left = GridPlacement::quarter_turns(group.record.pose.rotation);
    const Quat rotation = glm::angleAxis(quarters_left * std::numbers::pi / 2.0, Vec3(0, 1, 0));
    return {WorldPos(glm::round(group.center().xyz - rotation * group.mass.center.xyz)), rotation};
}

}  // namespace unmoor
