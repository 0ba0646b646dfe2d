#pragma once

#include "world/world.hpp"

namespace unmoor {

// Cloth that no crew works: on a raft that drifts, a vane or a windmill.

/// A component of a group that has cloth.
struct UntendedSails {
    static constexpr std::string_view component_name = "sails";

    enum class State : u8 {
        /// A group from a world that is older than this component has none, so it stays where it was left.
        furled,
        set,
        /// It is on a piece that has come off something. It draws only on a hinge, so rubble lies still.
        slack
    };

    State state = State::furled;
    /// The wind (m/s) that it last came to rest in. It sleeps until that changes.
    Vec3 rested_in{0.0};
    /// What the wind does to it in this tick, until a generator has gone by that. It is not saved.
    physics::Load load;

    bool is_plausible() const { return state <= State::slack; }

    UNMOOR_TAGGED(1, state, 2, rested_in)
};

/// Keeps each group's `Cloth` in step with its blocks, and lets the wind act on what no crew works. Its listeners must
/// come after those that find a craft's parts.
void install_sails(Registry& registry);

}  // namespace unmoor
