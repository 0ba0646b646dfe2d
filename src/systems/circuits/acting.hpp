#pragma once

#include "systems/circuits/graph.hpp"

// What signal blocks do to the world, and what is heard of them.
namespace unmoor {

/// The highest note. Each is a semitone above the last.
constexpr int highest_note = 24;

/// Something that a block does once all circuits have taken their steps.
struct SignalAct {
    VolumeId volume{};
    Cell cell;
    SignalRole role = SignalRole::none;
    /// The power that it has now, from 0 to 1.
    double power = 0.0;
    Stir stir = Stir::changed;
};

/// In order of place. It may edit the world.
void carry_out_signal_acts(World& world, const SignalGraph& graph, std::vector<SignalAct>& acts);
void power_machine(Device machine, double power, Stir stir);

/// The click of a switch, which is higher when it comes on.
void click_switch(const Site& block, bool is_on);
/// A note block sounds unless it is covered.
void play_note(const Site& block);

}  // namespace unmoor
