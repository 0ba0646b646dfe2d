#pragma once

#include <optional>
#include "base/pose.hpp"
#include "base/tagged.hpp"

namespace unmoor {

/// A block of some volume.
struct MarkedBlock {
    VolumeId volume{};
    Cell cell;

    UNMOOR_FIELDS(volume, cell)
};

/// A wire as it is drawn.
struct WireMark {
    MarkedBlock from;
    MarkedBlock to;
    /// The sign of the number that it carries.
    i8 sign = 0;

    UNMOOR_FIELDS(from, to, sign)
};

/// A component of a player who holds the link tool: what their client draws.
struct WireMarks {
    static constexpr std::string_view component_name = "wire_marks";
    static constexpr bool is_shown = true;

    /// The nearest ones.
    std::vector<WireMark> wires;
    /// The block of the first of two clicks.
    std::optional<MarkedBlock> picked;

    UNMOOR_TAGGED(1, wires, 2, picked)
};

}  // namespace unmoor
