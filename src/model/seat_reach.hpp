#pragma once

#include "model/wire_marks.hpp"

namespace unmoor {

/// A component of a player who drives: the block that their right click would use.
struct SeatReach {
    static constexpr std::string_view component_name = "seat_reach";
    static constexpr bool is_shown = true;

    std::optional<MarkedBlock> block;

    UNMOOR_TAGGED(1, block)
};

}  // namespace unmoor
