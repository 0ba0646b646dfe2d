#pragma once

#include "world/groups.hpp"
#include "world/site.hpp"

namespace unmoor {

/// A block that has been broken out whole, and is to become debris once its cell is empty.
struct Rubble {
    Grid grid;
    GroupDef def;
    /// As in `Group`.
    std::string holder;
    u64 held_at = 0;
};

/// A copy of a block with what is stored in it, at the block's place and velocity. Returns nothing if it cannot stand
/// alone, as half a door cannot, or if there is no room for it and `coming` more.
std::optional<Rubble> make_rubble(const Site& block, i64 coming);
void add_rubble(World& world, Rubble rubble);

}  // namespace unmoor
