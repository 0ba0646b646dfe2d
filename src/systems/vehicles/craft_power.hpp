#pragma once

#include "systems/vehicles/handling.hpp"

// What the rule `fuel` does to vehicles.
namespace unmoor {

/// A component of a group: what its parts did in the last tick, as far as this one goes by that.
struct CraftPower {
    static constexpr std::string_view component_name = "craft_power";

    /// The share of their thrust that its lifting engines gave.
    double lift_share = 0.0;
    /// The newtons that the air in its balloons is hot enough to lift.
    double hot_lift = 0.0;
    /// Of burners: whether it has any, and whether they are too few for what its balloons were asked to lift.
    bool has_burner = false;
    bool lacks_heat = false;

    UNMOOR_TAGGED(1, lift_share, 2, hot_lift, 3, has_burner, 4, lacks_heat)
};

/// Before its parts act: draws the power for its propellers and thrusters, and sets `Craft::power_share`.
void power_engines(World& world, const Handling& handling, Craft& craft);
/// Draws the power for the drive in `Craft::wheel_orders`, and cuts that to what there is.
void power_wheels(World& world, const Handling& handling, Craft& craft);
/// Draws the power for a share of a wired engine's thrust. Returns the share of that which it gets.
double power_wired_engine(World& world, const Group& group, const VehiclePart& part, double share);
/// Draws the power for so many newtons of one of a mod's parts. Returns the share that it gets.
double power_thrust_part(World& world, const Group& group, const VehiclePart& part, double newtons);
/// The newtons that its balloons lift when they are asked for so many.
double hot_air_lift(Handling& handling, double asked);
/// After its parts have acted: has its burners heat the balloons, and notes what the next tick goes by.
void settle_craft_power(World& world, const Handling& handling, Group& group);

/// The most m/s², and N·m about its up, that a helm alone gives a craft that could otherwise have `usual`.
double rowing_acceleration(const Handling& handling, double usual);
double rowing_torque(const Handling& handling, double usual);

/// Whole lines for the gauges.
std::string power_readings(const Handling& handling);
/// Empty if nothing is wrong.
std::string trouble_with_power(const Handling& handling);
/// What a build of those cells of the world lacks, each line after a line break.
std::string missing_power(const World& world, std::span<const Cell> cells);

}  // namespace unmoor
