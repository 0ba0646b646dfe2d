#pragma once

#include "model/entity_view.hpp"
#include "world/world.hpp"

// A rope from the middle of a creature to the middle of a block. It holds the creature back, and lets it tow a group.
namespace unmoor {

/// Metres and seconds.
struct TetherRules {
    double shortest = 1.0;
    /// Clients are sent the entities within about this far.
    double longest = 64.0;
    double reeling_speed = 4.0;
    /// It is not reeled while it is stretched by more than this, and it parts at the second.
    double reeling_stretch = 1.0;
    double parting_stretch = 8.0;
    /// A stretch is taken up in this time, at no more than this speed.
    double easing_time = 0.1;
    double easing_speed = 8.0;
    /// A creature pulls with the force that would give it its speed in this time, and with no more than its weight.
    double pulling_time = 1.0;
    double most_acceleration = 9.81;
};
constexpr TetherRules tether_rules;

/// A component of a creature that is tied.
struct Tether {
    static constexpr std::string_view component_name = "tether";

    VolumeId volume{};
    Cell cell;
    /// What is asked for, and how much is out while it is reeled in to that.
    double length = 0.0;
    double paid_out = 0.0;
    /// The player who answers for its pull; empty for the creature's owner.
    std::string player;
    /// Where the block last was in the world. The rope holds there while the block is not in memory.
    Vec3 post{0.0};

    bool is_plausible() const;

    UNMOOR_TAGGED(1, volume, 2, cell, 3, length, 4, paid_out, 5, player, 6, post)
};

/// A component of a creature, which is not saved: a thin line from its middle to a point. It is only drawn.
struct DrawnLine {
    Footing end;
};

/// In newtons: the most that it pulls a group with.
double towing_force_of(const CreatureType& type);
std::optional<TetherView> tether_view_of(const Actor& creature);

/// The block is in memory. With no length, the rope is as long as the two are apart. It replaces any other.
Result<> tie_creature(World& world, Actor& creature, VolumeId volume, Cell cell, std::optional<double> length,
                      const std::string& player);
void untie_creature(Actor& creature);
/// After the creature's step. It does nothing unless it is tied.
void run_tether(World& world, Actor& creature);

}  // namespace unmoor
