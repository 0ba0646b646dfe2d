#pragma once

#include "support/worlds.hpp"
#include "world/assemble.hpp"
#include "world/cut_off.hpp"
#include "world/edit.hpp"
#include "world/world.hpp"

namespace unmoor::test {

constexpr double sea_surface = -1.0 / 9.0;

/// Builds a box with walls one block thick in the world, open at the top unless it has a `lid`.
inline void fill_tub(World& world, const CellBox& box, std::string_view material, bool lid = false) {
    fill(world, box, material);
    fill(world, {box.min + Int3(1), box.max - Int3(1, lid ? 1 : 0, 1)}, "air");
}

inline Group& set_loose(World& world, CellBox box, bool trimmed = false) {
    return world.groups.at(ok(assemble(world, box, {.trim = trimmed})));
}

inline Group& tub(World& world, CellBox box, std::string_view material, bool lid = false) {
    fill_tub(world, box, material, lid);
    return set_loose(world, box);
}

inline void refit(World& world, const Group& group, const CellBox& box, std::string_view description) {
    ok(fill_cells(world, group.record.id, box, block(description)));
}

/// m³ in all its compartments.
inline double flooded(const Group& group) {
    double volume = 0.0;
    for (const Pool& pool : group.grid.hold.pools) volume += pool.volume;
    return volume;
}

/// How deep the middle of its bottom lies in the ocean.
inline double draught(const Group& group) {
    GridPos keel = bounds_of(group.grid.bounds()).center();
    keel.xyz.y = group.grid.bounds().min.y;
    return sea_surface - group.record.pose.to_world(keel).xyz.y;
}

}  // namespace unmoor::test
