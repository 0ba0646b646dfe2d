#pragma once

#include "systems/vehicles/craft.hpp"

// A helm that has been set holds its throttle, heading and height with nobody at it. It only gives the orders that a
// driver could, so it acts through the craft's parts alone.
namespace unmoor {

/// What a craft on its own does about land in its way. A plane climbs, and turns too if that is not enough.
enum class Evasion : u8 { none, brake_or_climb, turn };

/// A component of a group: what its helm has been set to.
struct HelmSetting {
    static constexpr std::string_view component_name = "helm_setting";

    bool is_set = false;
    /// `right` counts only without a heading, and `up` only without a height.
    DriverInput controls;
    /// Radians clockwise from north, and the world's y of the centre of mass.
    std::optional<double> heading;
    std::optional<double> height;
    /// The player who set it, in which case it holds only while one of its crew is aboard. Empty if a script did.
    std::string setter;
    /// For how many ticks no player has been aboard.
    u32 ticks_unattended = 0;
    /// While it sees land, how far ahead (m) it looked when it first did. Otherwise 0.
    double halt_range = 0.0;
    Evasion evasion = Evasion::none;

    bool is_plausible() const {
        return std::max({std::abs(controls.forward), std::abs(controls.right), std::abs(controls.up)}) <= 1.0F &&
               halt_range >= 0.0 && halt_range <= 1e3 && evasion <= Evasion::turn;
    }

    UNMOOR_TAGGED(1, is_set, 2, controls, 3, heading, 4, height, 5, setter, 6, ticks_unattended, 7, halt_range, 8,
                  evasion)
};

/// Radians clockwise from north, from 0 to 2π, that a craft faces.
double compass_heading(const Group& group, const Craft& craft);
/// Whether its parts can change its height or its depth.
bool can_climb(const World& world, const Craft& craft);
/// Whether no claim keeps a player from using the group.
bool is_crew_of(const World& world, const Group& group, const Actor& player);

/// Replaces the setting, and wakes the group.
void set_helm(World& world, Group& group, HelmSetting setting);
/// Has the craft that an actor drives hold its present throttle, heading and height, or stop holding them. Returns a
/// line for them to read.
Result<std::string> toggle_helm_hold(World& world, const Actor& driver);
/// Switches the pilot's help of the craft that an actor drives. Returns a line for them to read.
Result<std::string> toggle_pilots_help(World& world, const Actor& driver);

/// The orders that a craft follows in this tick: its driver's, its setting's, or none. A driver's input changes the
/// setting.
std::optional<DriverInput> orders_for(World& world, Group& group, const Craft& craft);
/// The orders with which a driver would make for a place, at a throttle from 0 to 1.
DriverInput orders_toward(const World& world, const Group& group, const Craft& craft, WorldPos goal, double throttle);
/// A line for the gauges. Empty unless the helm is set.
std::string describe_setting(const Group& group);

}  // namespace unmoor
