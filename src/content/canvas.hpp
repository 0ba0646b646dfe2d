#pragma once

#include "content/block.hpp"

namespace unmoor {

/// Whether a block is drawn as part of a sheet of canvas while it is on a group, and not as a block.
inline bool is_canvas(const BlockState& state) {
    constexpr PartKind sail_part{"sail"};
    return state.type->vehicle_part == sail_part && state.type->shape->name == "sail";
}

}  // namespace unmoor
