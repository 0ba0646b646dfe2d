#pragma once

#include "world/world.hpp"

// What each block state means to a circuit, worked out once, so that running one reads no names.
namespace unmoor {

/// The most power that a block gives. Dust loses a level with each block.
constexpr u8 full_power = 15;

enum class SignalRole : u8 {
    none,
    dust,
    torch,
    repeater,
    comparator,
    observer,
    lever,
    button,
    plate,
    tripwire,
    hook,
    /// A block that is always on.
    battery,
    // Those from here on do something with power.
    lamp,
    door,
    note_block,
    explosive,
    /// Any other device that has an input, or powers its neighbours.
    machine
};

constexpr u8 bit_of_face(Face face) {
    return static_cast<u8>(1U << raw(face));
}

struct SignalBlock {
    SignalRole role = SignalRole::none;
    /// Power passes through it.
    bool conducts = false;
    /// It takes power from any side.
    bool hears = false;
    /// It is lit or powered, and how strongly.
    bool is_on = false;
    u8 level = 0;
    /// These have a bit for each face: where it gives power; where that also passes through a solid block to dust;
    /// and from where dust turns to it.
    u8 gives = 0;
    u8 gives_strongly = 0;
    u8 draws_dust = 0;
    /// The sides that dust or a tripwire runs to, and those of them that dust climbs.
    u8 arms = 0;
    u8 climbs = 0;
    /// A torch's support, a repeater's or a comparator's back, an observer's face, or where a hook points.
    Face watched = Face::down;
    /// The ticks of its delay, or for which it stays pressed.
    u8 ticks = 0;
    bool subtracts = false;
    bool feels_items = false;
    bool feels_arrows = false;
    /// The same block, at level 0. Each level adds `level_stride`.
    StateId off{};
    StateId on{};
    u16 level_stride = 0;
    /// The same block, locked or attached, and not.
    StateId engaged{};
    StateId disengaged{};

    StateId at_level(u8 wanted) const {
        return static_cast<StateId>(raw(wanted > 0 ? on : off) + wanted * level_stride);
    }
    bool is_sensor() const { return role == SignalRole::plate || role == SignalRole::tripwire; }
};

/// By `StateId`.
std::vector<SignalBlock> list_signal_blocks(const World& world);

}  // namespace unmoor
