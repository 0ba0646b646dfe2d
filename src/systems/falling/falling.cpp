#include "sim/groups/falling.hpp"

#include "sim/blocks/drops.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/claims.hpp"
#include "sim/groups/groups.hpp"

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
};
constexpr FallingRules falling_rules;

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
        if (world.falling.contains(named.id)) continue;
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
        return other.id != group.record.id && world.falling.contains(other.id);
    });
}

void land(World& world, const Group& group, const std::vector<FallingBlock>& blocks, VolumeId ground) {
    const Volume& volume = *world.find_volume(ground);
    Site spot(world, ground, cell_of(volume.pose().to_grid(blocks[0].center - Vec3(0, 0.25, 0))));
    // Another may have landed here in the same tick.
    for (int rise = 0; rise < falling_rules.max_stack && spot.type().has(Behaviour::falls); ++rise) {
        spot.cell = spot.cell + offset_of(volume.up());
    }
    const OnBehalf doing(world, group.record.ownership.owner);
    for (const FallingBlock& block : blocks) {
        Site source(world, group.record.id, block.cell);
        const bool lands =
            spot.type().replaceable && may_change(world, ground, spot.cell, Access::build) && spot.set(source.state());
        drop_block(source, {.drops = !lands, .lives_on = lands});
        spot.cell = spot.cell + offset_of(volume.up());
    }
}

}  // namespace

bool hangs_free(const Site& site) {
    const Volume* volume = site.find_volume();
    if (!volume || site.world.falling.contains(site.volume)) return false;
    const Site below = site.beside(opposite(volume->up()));
    return !site.content()[below.state()].collides() &&
           (site.volume != VolumeId::world || world_limits.contains(below.cell));
}

bool start_falling(Site& site) {
    World& world = site.world;
    if (std::ssize(world.falling) >= world.record.rules[Rule::max_falling_blocks]) return false;
    if (std::ssize(world.falling) >= falling_rules.starts_per_tick &&
        world.groups.at(*std::prev(world.falling.end(), falling_rules.starts_per_tick)).record.born ==
            world.record.tick) {
        return false;
    }
    const Volume& volume = *site.find_volume();
    Grid grid(site.content());
    CellEdits vacated;
    for (Site each = site; each.type().has(Behaviour::falls) && grid.block_count() < falling_rules.max_stack;
         each.cell = each.cell + offset_of(volume.up())) {
        grid.set(Cell{} + (each.cell - site.cell), {each.state()});
        vacated.push_back({each.cell, {StateId::air, volume.fluid(each.cell)}});
    }
    GroupDef def{std::string(falling_kind), {volume.pose().to_world(corner_of(site.cell)), volume.pose().rotation}};
    const Group* parent = world.find_group(site.volume);
    if (parent) def.velocity.linear = parent->velocity_at(site.center());
    const OnBehalf doing(world, parent ? parent->record.ownership.owner : source_of(world, site.volume, site.cell));
    return prepare_group(world, grid, def) && apply_edits(world, site.volume, vacated) &&
           add_group(world, std::move(grid), def);
}

void land_falling_blocks(World& world) {
    for (const VolumeId id : std::vector(world.falling.begin(), world.falling.end())) {
        const Group& group = world.groups.at(id);
        const std::vector<FallingBlock> blocks = blocks_of(group);
        if (const std::optional<VolumeId> ground = ground_under(world, blocks[0].center)) {
            land(world, group, blocks, *ground);
        } else if ((group.record.calm_ticks >= falling_rules.stuck_ticks &&
                    !rests_on_its_like(world, group, blocks[0].center)) ||
                   world.record.tick - group.record.born > falling_rules.max_age) {
            drop_all_blocks(world, group);
        } else {
            continue;
        }
        remove_group(world, id);
    }
}

}  // namespace unmoor
