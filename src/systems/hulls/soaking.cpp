#include "systems/hulls/soaking.hpp"

#include "systems/hulls/holds.hpp"
#include "systems/hulls/hydrostatics.hpp"
#include "systems/hulls/trim.hpp"

namespace unmoor {
namespace {

/// A m³ of fluid aboard fills no more than this many of blocks, so a puddle does not sink a solid hull.
constexpr double most_soaked_per_flood = 4.0;
/// The share by which blocks drain in a tick.
constexpr double draining_step = 0.005;

/// Null unless it is that of the group's present trim.
const Soaking* soaking_of(const Group& group) {
    const auto* soaking = group.find<Soaking>();
    return soaking && soaking->density_scale == group.record.trim.density_scale ? soaking : nullptr;
}

bool is_submerged(const World& world, const Group& group) {
    const std::optional<Waterline> sea = sea_around(world, group);
    return sea && sea->height >= group.grid.world_bounds().max.xyz.y;
}

}  // namespace

void note_sound_hull(Group& group) {
    if (group.record.trim.density_scale >= 1.0 || soaking_of(group)) return;
    const std::shared_ptr<const Hull>& hull = std::as_const(group).get<HullState>().hull;
    if (!hull || !hull->shape || group.grid.hold.pools.size() != hull->compartments.size()) return;
    Soaking& soaking = group.get<Soaking>() = {group.record.trim.density_scale};
    const Vessel vessel{group.grid, *hull};
    const double density = TrimRules().water_density;
    double volume = 0.0;
    for (const auto& [heights, layer] : vessel.layers) volume += layer.volume.total;
    if (group.sums.blocks().total <= volume * density) return;
    soaking.blocks = volume;
    const double waterline = vessel.waterline_for(group.mass.mass / density).value_or(-Vessel::never);
    for (size_t index = 0; index < hull->compartments.size(); ++index) {
        const double room = hull->compartments[index].capacity;
        const Pool& pool = group.grid.hold.pools[index];
        soaking.capacity += room;
        soaking.harmless += pool.awash || vessel.spills[index] < waterline ? room : pool.volume;
    }
}

void soak_blocks(const World& world, Group& group) {
    const Soaking* known = soaking_of(group);
    const HullState& state = std::as_const(group).get<HullState>();
    if (!known || known->blocks == 0.0 || !state.hull) return;
    Soaking& soaking = group.get<Soaking>();
    double capacity = 0.0;
    double flood = 0.0;
    for (const Compartment& compartment : state.hull->compartments) capacity += compartment.capacity;
    for (const Pool& pool : group.grid.hold.pools) flood += pool.volume;
    const bool floats_at_rest =
        group.record.calm_ticks > 0 && state.afloat && state.afloat->displaced > 0.9 * group.mass.mass;
    if (flood == 0.0 && floats_at_rest) soaking.harmless = 0.0;

    const double blocks = std::min(soaking.blocks, static_cast<double>(group.grid.block_count()));
    const double fatal = std::max(capacity - soaking.harmless, blocks / most_soaked_per_flood);
    const double share = std::clamp((flood - soaking.harmless) / fatal, 0.0, 1.0);
    if (share >= soaking.share) {
        soaking.share = share;
    } else if (capacity - flood > soaking.capacity / 2.0 || !is_submerged(world, group)) {
        // A wreck that breaks up has lost its flood too, but only one that is pumped out drains under water.
        soaking.share = std::max(share, soaking.share - draining_step);
    }
}

double lift_left_in_blocks(const Group& group) {
    const Soaking* soaking = soaking_of(group);
    return soaking ? 1.0 - soaking->share * (1.0 - soaking->density_scale) : 1.0;
}

}  // namespace unmoor
