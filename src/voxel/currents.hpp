#pragma once

#include "voxel/volume.hpp"

// Where fluid can pass, and how fast it runs.
namespace unmoor {

/// Whether fluid that stands `height` high in a cell, from 0 to 1, gets through one of its faces into the next.
inline bool passes(const Geometry& from, const Geometry& to, Face face, double height = 1.0) {
    const u64 open = from.passage[raw(face)] & to.passage[raw(opposite(face))];
    if (open == 0 || axis_of(face) == 1) return open != 0;
    const int lowest_row = std::countr_zero(open) / 8;
    return lowest_row < height * 8.0;
}

/// The velocity of the fluid in a cell, as a share of its type's `current_speed`: down its slope, down a fall, or
/// along a river.
Vec3 flow_at(const Volume& volume, Cell cell);

}  // namespace unmoor
