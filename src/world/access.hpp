#pragma once

#include "world/events.hpp"

// Asking before a change. The core allows everything; systems such as claims refuse by answering these queries.
namespace unmoor {

/// Whether an agent may do that to every cell of a box. The error says why not.
inline Result<> check_access(const World& world, const Agent& by, VolumeId volume, const CellBox& box, Access access) {
    return world.ask(AccessQuery{by, volume, box, access}).answer;
}

inline Result<> check_access(const World& world, const Agent& by, VolumeId volume, Cell cell,
                             Access access = Access::use) {
    return check_access(world, by, volume, CellBox::at(cell), access);
}

inline bool may_change(const World& world, const Agent& by, VolumeId volume, Cell cell, Access access = Access::use) {
    return static_cast<bool>(check_access(world, by, volume, cell, access));
}

/// Whether what happens in one cell of the world must leave another as it is, as at the border of a claim.
inline bool is_across_border(const World& world, const Agent& by, Cell from, Cell to) {
    return world.ask(BorderQuery{by, from, to}).is_closed;
}

/// The player who answers for what comes from a cell: the owner of a claimed group, of the land or of a moored ship.
/// Empty for nobody.
inline std::string keeper_of(const World& world, VolumeId volume, Cell cell) {
    return world.ask(KeeperQuery{volume, cell}).keeper;
}

}  // namespace unmoor
