#pragma once

#include "voxel/brick_mask.hpp"

namespace unmoor {

/// The spots of a brick whose neighbour that way is in `own`, or in `beyond`, which is of the next brick.
inline BrickMask facing_into(const BrickMask& own, const BrickMask& beyond, Face face) {
    const int axis = axis_of(face);
    BrickMask result = beyond.stepped(axis, is_positive(face) ? -1 : 1);
    const unsigned step = axis == 0 ? 1 : 8;
    const u64 low = axis == 0 ? 0x0101010101010101U : 0xffU;
    for (int y = 0; y < Bricks::side; ++y) {
        if (axis != 1) {
            result.words[y] |= is_positive(face) ? (own.words[y] & ~low) >> step : own.words[y] << step & ~low;
        } else if (const int next = y + offset_of(face).y; next >= 0 && next < Bricks::side) {
            result.words[y] |= own.words[next];
        }
    }
    return result;
}

}  // namespace unmoor
