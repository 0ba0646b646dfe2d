#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// Sand and its like fall as groups of their own kind, and become blocks of whatever they land on.

constexpr std::string_view falling_kind = "falling_block";

namespace rule {
constexpr Rule max_falling_blocks{"max_falling_blocks", 500, 100'000};
}  // namespace rule

/// A component of the world: the groups of that kind.
struct FallingGroups {
    std::set<VolumeId> ids;
};

/// Whether nothing is under a block, as its volume lies now.
bool hangs_free(const Site& site);
/// Sets a block loose, with those of its sort that are stacked on it. False if too many are falling already.
bool start_falling(Site& site);
/// Moors the falling blocks that have landed. One that finds no room is dropped as an item.
void land_falling_blocks(World& world);

void install_falling(Registry& registry);

}  // namespace unmoor
