#include "systems/falling/falling.hpp"

#include "world/access.hpp"
#include "world/assemble.hpp"
#include "world/drops.hpp"
#include "world/edit.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

/// Metres and ticks.
struct FallingRules {
    int max_stack = 32;
    /// No more begin to fall in one tick.
    int starts_per_tick = 48;
    /// It has landed once something solid is this near under its middle.
    double touch = 0.2;
    /// It breaks if it is stuck for this long on an edge, or has not landed after this long.
    u32 stuck_ticks = 10;
    u64 max_age = 1200;
    /// A block begins to fall this long after it has lost its support, and tries again after this long if too many
    /// fall.
    int delay = 2;
    int crowded_delay = 4;
};
constexpr FallingRules falling_rules;

/// A component of a falling stack: a bit for each of its blocks, from the lowest up, that was natural ground.
struct FallingGround {
    static constexpr std::string_view component_name = "falling_ground";

    u32 natural = 0;

    UNMOOR_TAGGED(1, natural)
};
static_assert(falling_rules.max_stack <= 32);

struct FallingBlock {
    WorldPos center;
    Cell cell;
};

/// From the lowest up.
std::vector<FallingBlock> blocks_of(const Group& group) {
    std::vector<FallingBlock> blocks;
    group.grid.for_each_block(
        [&](Cell cell, StateId /*state*/) { blocks.push_back({group.record.pose.to_world(center_of(cell)), cell}); });
    std::ranges::stable_sort(blocks, {}, [](const FallingBlock& block) { return block.center.xyz.y; });
    return blocks;
}

std::optional<VolumeId> ground_under(const World& world, WorldPos center) {
    for (const NamedVolume& named : volumes_near(world, WorldBounds{center, center}.grown(1.0))) {
        if (world.get<FallingGroups>().ids.contains(named.id)) continue;
        // Twice, so that a slab is found as well as the block that it lies on.
        for (const double gap : {falling_rules.touch / 4.0, falling_rules.touch}) {
            if (is_solid_at(*named.volume, named.volume->pose().to_grid(center - Vec3(0, 0.5 + gap, 0)))) {
                return named.id;
            }
        }
    }
    return std::nullopt;
}

bool rests_on_its_like(const World& world, const Group& group, WorldPos center) {
    const WorldPos under = center - Vec3(0, 0.5 + falling_rules.touch, 0);
    return std::ranges::any_of(volumes_near(world, {under, under}), [&](const NamedVolume& other) {
        return other.id != group.record.id && world.get<FallingGroups>().ids.contains(other.id);
    });
}

void land(World& world, const Group& group, const std::vector<FallingBlock>& blocks, VolumeId ground) {
    const Volume& volume = *world.find_volume(ground);
    Site spot(world, ground, cell_of(volume.pose().to_grid(blocks[0].center - Vec3(0, 0.25, 0))));
    // Another may have landed here in the same tick.
    for (int rise = 0; rise < falling_rules.max_stack && spot.type().has(behaviour::falls); ++rise) {
        spot.cell = spot.cell + offset_of(volume.up());
    }
    spot.by = {group.record.ownership.owner};
    for (const FallingBlock& block : blocks) {
        spot.by.is_nature = ((group.get<FallingGround>().natural >> (static_cast<u32>(block.cell.y) % 32)) & 1U) != 0;
        Site source(world, group.record.id, block.cell, spot.by);
        const bool lands = spot.type().replaceable && spot.allows(Access::build) && spot.set(source.state());
        if (BlockData kept = source.data(); lands && !kept.components.empty()) {
            BlockData landed = spot.data();
            landed.components = std::move(kept.components);
            spot.store(std::move(landed));
        }
        drop_block(source, {.drops = !lands, .lives_on = lands});
        spot.cell = spot.cell + offset_of(volume.up());
    }
}

void test_footing(Site& site) {
    if (hangs_free(site)) site.schedule(falling_rules.delay);
}

void fall(Site& site) {
    if (hangs_free(site) && !start_falling(site)) site.schedule(falling_rules.crowded_delay);
}

/// Sand that was about to fall is part of the group now.
void cancel_falls(World& world, const AssemblyPlanned& event) {
    Grid& grid = event.build.grid;
    for (const Cell cell : grid.cells_with_data(grid.bounds())) {
        if (!(*world.content)[grid.block(cell)].type->has(behaviour::falls)) continue;
        grid.set_data(cell, {.slots = grid.data(cell)->slots, .components = grid.data(cell)->components});
    }
}

}  // namespace

bool hangs_free(const Site& site) {
    const Volume* volume = site.find_volume();
    if (!volume || site.world.get<FallingGroups>().ids.contains(site.volume)) return false;
    const Site below = site.beside(opposite(volume->up()));
    return !site.content()[below.state()].collides() &&
           (site.volume != VolumeId::world || world_limits.contains(below.cell));
}

bool start_falling(Site& site) {
    World& world = site.world;
    if (std::ssize(world.get<FallingGroups>().ids) >= world.record.rules[rule::max_falling_blocks]) return false;
    if (std::ssize(world.get<FallingGroups>().ids) >= falling_rules.starts_per_tick &&
        world.groups.at(*std::prev(world.get<FallingGroups>().ids.end(), falling_rules.starts_per_tick)).record.born ==
            world.record.tick) {
        return false;
    }
    const Volume& volume = *site.find_volume();
    Grid grid(site.content());
    CellEdits vacated;
    FallingGround ground;
    for (Site each = site; each.type().has(behaviour::falls) && grid.block_count() < falling_rules.max_stack;
         each.cell = each.cell + offset_of(volume.up())) {
        if (site.volume == VolumeId::world && !world.terrain.is_built(each.cell)) {
            ground.natural |= 1U << vacated.size();
        }
        grid.set(Cell{} + (each.cell - site.cell), {each.state()});
        if (const BlockData* kept = volume.data(each.cell)) {
            grid.set_data(Cell{} + (each.cell - site.cell), {.slots = kept->slots, .components = kept->components});
        }
        vacated.push_back({each.cell, {StateId::air, volume.fluid(each.cell)}});
    }
    GroupDef def{std::string(falling_kind), {volume.pose().to_world(corner_of(site.cell)), volume.pose().rotation}};
    const Group* parent = world.find_group(site.volume);
    if (parent) def.velocity.linear = parent->velocity_at(site.center());
    def.ownership.owner = parent ? parent->record.ownership.owner : keeper_of(world, site.volume, site.cell);
    if (!prepare_group(world, grid, def) || !apply_edits(world, site.volume, vacated, {{def.ownership.owner}})) {
        return false;
    }
    const Result<VolumeId> stack = add_group(world, std::move(grid), def);
    if (stack) world.groups.at(*stack).get<FallingGround>() = ground;
    return static_cast<bool>(stack);
}

void land_falling_blocks(World& world) {
    for (const VolumeId id :
         std::vector(world.get<FallingGroups>().ids.begin(), world.get<FallingGroups>().ids.end())) {
        const Group& group = world.groups.at(id);
        const std::vector<FallingBlock> blocks = blocks_of(group);
        if (const std::optional<VolumeId> ground = ground_under(world, blocks[0].center)) {
            land(world, group, blocks, *ground);
        } else if ((group.record.calm_ticks >= falling_rules.stuck_ticks &&
                    !rests_on_its_like(world, group, blocks[0].center)) ||
                   world.record.tick - group.record.born > falling_rules.max_age) {
            drop_all_blocks(world, group, {});
        } else {
            continue;
        }
        remove_group(world, id);
    }
}

void install_falling(Registry& registry) {
    registry.rules.push_back(rule::max_falling_blocks);
    registry.add_component<FallingGround>();
    GroupKind& kind = registry.group_kinds.emplace_back(std::string(falling_kind));
    kind.traits.solid_to_entities = false;
    kind.crushes = false;
    kind.fluid_drag = [](const BlockState& /*block*/) { return 0.0; };
    registry.behaviours[behaviour::falls] = {.scheduled_tick = fall,
                                             .neighbour_change = [](Site& site, Face /*side*/) { test_footing(site); },
                                             .arrival = test_footing};
    registry.every_tick(Phase::after_physics, "land_falling_blocks", land_falling_blocks);
    registry.listen<AssemblyPlanned>(cancel_falls);
    registry.listen<GroupFacts>(
        [](const World&, GroupFacts& facts) { facts.lands_as_blocks = facts.group.record.kind == falling_kind; });
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        if (std::as_const(world.groups).at(event.group).record.kind == falling_kind) {
            world.get<FallingGroups>().ids.insert(event.group);
        }
    });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<FallingGroups>().ids.erase(event.group); });
}

}  // namespace unmoor
