#pragma once

#include "base/fields.hpp"

namespace unmoor {

/// The orientation of a placed build: it is first mirrored, so that east and west change places, and then turned. Its
/// lowest corner stays at the origin.
struct BuildTurn {
    /// Clockwise, as seen from above.
    u8 quarters = 0;
    bool mirrored = false;

    Mat3 linear() const {
        Mat3 map(1.0);
        map[0].x = mirrored ? -1.0 : 1.0;
        for (int turns = quarters & 3; turns > 0; --turns) map = Mat3(0, 0, 1, 0, 1, 0, -1, 0, 0) * map;
        return map;
    }
    Int3 size_for(Int3 size) const { return quarters % 2 == 0 ? size : Int3(size.z, size.y, size.x); }
    /// Maps a point of a build of that size to its place after the turn.
    Vec3 apply(Vec3 point, Int3 size) const { return linear() * point - glm::min(linear() * Vec3(size), 0.0); }
    Cell apply(Cell cell, Int3 size) const { return cell_of(GridPos(apply(center_of(cell).xyz, size))); }

    bool operator==(const BuildTurn&) const = default;
    UNMOOR_FIELDS(quarters, mirrored)
};

}  // namespace unmoor
