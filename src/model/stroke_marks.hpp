#pragma once

#include "base/pose.hpp"
#include "base/tagged.hpp"
#include "content/ids.hpp"

namespace unmoor {

/// The ticks over which a block is seen to slide to where a piston has put it.
constexpr u64 stroke_ticks = 3;

/// A block that a piston has moved.
struct StrokeMark {
    VolumeId volume{};
    Cell from;
    Face way{};
    StateId state{};
    u64 tick = 0;

    UNMOOR_FIELDS(volume, from, way, state, tick)
};

/// A component of a player near pistons at work: the blocks that their client draws sliding.
struct StrokeMarks {
    static constexpr std::string_view component_name = "stroke_marks";
    static constexpr bool is_shown = true;
    static constexpr size_t most = 128;

    std::vector<StrokeMark> blocks;

    UNMOOR_TAGGED(1, blocks)
};

}  // namespace unmoor
