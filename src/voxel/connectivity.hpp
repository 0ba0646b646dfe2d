#pragma once

#include <span>
#include <vector>

#include "voxel/grid.hpp"
#include "voxel/world_volume.hpp"

namespace unmoor {

// What holds a grid together, and what holds up the blocks of the world.
//
// Solid blocks join any of their 26 neighbours that are solid, except across a diagonal between which a solid block
// has been cut out. They also join what they are tied to. Other blocks hang on the nearest solid, through faces and
// ties; those that reach none are parts of their own.

struct Part {
    /// The solid ones first.
    std::vector<Cell> cells;
    i64 solids = 0;
};

/// A bond between two solid blocks that counts as broken.
using Crack = std::pair<Cell, Cell>;

/// Every part, those with most solid blocks first.
std::vector<Part> components(const Grid& grid, std::span<const Crack> cracks = {});

/// The parts that are no longer joined to the biggest, in a grid that was one part before these cells were removed or
/// stopped being solid, and these bonds cracked. It searches outward from there, and costs what the smaller parts do.
std::vector<Part> loosened(const Grid& grid, std::span<const Cell> removed, std::span<const Crack> cracks = {});

/// Whether a block of the world holds up others. Leaves that grew there do not, nor does what needs a support itself.
bool is_structural(const Content& content, StateId state);

/// The parts that these holes have cut off from the rest of the world, the biggest first. They consist of structural
/// blocks alone, which are joined as solid blocks are in a grid; a hole is a cut unless such a block fills it again.
/// A part is held if it has more than `limit` blocks or an unbreakable one, or touches the bottom of the world or what
/// is not loaded. If none of the parts around the holes is held, the biggest stays. It costs what the smaller parts do.
std::vector<Part> loosened(const WorldVolume& world, std::span<const Cell> holes, size_t limit);

/// Whether two neighbouring cells are solid blocks that are joined.
bool are_bonded(const Grid& grid, Cell a, Cell b);

}  // namespace unmoor
