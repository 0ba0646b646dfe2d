#pragma once

#include "base/cell.hpp"
#include "base/tagged.hpp"

namespace unmoor {

/// How a group's sails stand. It is sent among the group's components, and is never stored. A group that has none hangs
/// its sails as they were built.
struct SailView {
    static constexpr std::string_view component_name = "sail_view";
    static constexpr u8 full = 10;

    /// From 0 when they are furled to `full`.
    u8 spread = full;
    /// The way that the craft heads, while its crew trims the sails.
    std::optional<Face> ahead;

    UNMOOR_TAGGED(1, spread, 2, ahead)
};

}  // namespace unmoor
