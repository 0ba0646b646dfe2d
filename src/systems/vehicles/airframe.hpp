#pragma once

#include "systems/vehicles/craft.hpp"

namespace unmoor {

// What a group's wings and balloons come to. Both are worked out when first needed, and kept until blocks change.

/// Lifts are shares of the most that a wing gives at its airspeed, and angles are radians.
struct WingRules {
    /// The angle to the air that gives the whole of it. Flaps add or take away as much again.
    double full_angle = 0.25;
    /// What a wing gives edge on to the air, if nothing works its flaps.
    double camber = 0.6;
    /// Between these angles it stalls, and loses that share of its lift.
    double stall_begins = 0.3;
    double stall_ends = 0.5;
    double stall_loss = 0.4;
    /// Its drag with no lift, the drag that the whole lift adds, and that of flaps split as a brake.
    double drag = 0.01;
    double induced_drag = 0.04;
    double brake = 0.15;
    /// Metres from its middle to its two flaps, which pitch it when they are set against each other.
    double half_chord = 0.5;
    /// Wings spill what would load a craft with more than so many times its weight.
    double most_load = 5.0;
};
constexpr WingRules wing_rules;

struct Airframe {
    /// Wings that lie abreast on one side of the centre of mass. Their flaps move together.
    struct Panel {
        Moments wings;
        /// Metres from the centre of mass.
        double right = 0.0;
        double ahead = 0.0;
        /// Where its flaps stand with the pilot's help off and the controls let go.
        double rigging = 0.0;
    };
    std::vector<Panel> panels;
    /// For each of the craft's wings, in their order.
    std::vector<u8> panel_of;
    /// Likewise of the flaps that are set against each other.
    double pitch_rigging = 0.0;
    /// The share of the wings' strength that can lift without rolling it, and without rolling or pitching it.
    double share_without_roll = 0.0;
    double trimmed_share = 0.0;
};

struct Envelope {
    /// A piece of the outline that the balloons show along one axis of the grid.
    struct Patch {
        GridPos at;
        int axis = 0;
        /// m², less what a slender shape saves.
        double area = 0.0;
    };
    /// Neighbouring balloons, which take one share of the gas: their kg at their places. There are at most 36.
    std::vector<Moments> bags;
    std::vector<Patch> patches;
};

const Airframe& airframe_of(const Group& group, const Craft& craft);
const Envelope& envelope_of(const Craft& craft);

}  // namespace unmoor
