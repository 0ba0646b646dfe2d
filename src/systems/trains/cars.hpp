#pragma once

#include "physics/rail_guide.hpp"
#include "systems/trains/route.hpp"
#include "systems/vehicles/craft.hpp"

// A car is a group with bogies. It is on the rails with all of those that guide it, or with none.
namespace unmoor {

namespace behaviour {
inline constexpr Behaviour bogie{"bogie"};
inline constexpr Behaviour motor_bogie{"motor_bogie"};
inline constexpr Behaviour coupler{"coupler"};
inline constexpr Behaviour powered_rail{"powered_rail"};
inline constexpr Behaviour detector_rail{"detector_rail"};
}  // namespace behaviour

namespace vehicle_part {
inline constexpr PartKind bogie{"bogie"};
inline constexpr PartKind coupler{"coupler"};
}  // namespace vehicle_part

/// A bogie that guides its car.
struct GuidingBogie {
    Cell cell;
    /// It runs the way of the car's `ahead`.
    RailRoute route;
    /// m/s along the route.
    double speed = 0.0;
    /// Radians to the left.
    double swivel = 0.0;

    UNMOOR_FIELDS(cell, route, speed, swivel)
};

enum class Derailment : u8 { none, too_fast, end_of_line, forced };

/// A component of a group.
struct RailCar {
    static constexpr std::string_view component_name = "rail_car";

    /// The way that its first bogie faces.
    Face ahead = Face::north;
    /// The two outermost of each row. Any between them only add their motors.
    std::vector<GuidingBogie> bogies;
    /// Why it left the rails, and when.
    Derailment derailment{};
    u64 derailed_at = 0;
    bool last_ran_backward = false;

    bool is_on_rails() const { return !bogies.empty() && !bogies.front().route.steps.empty(); }
    bool is_plausible() const;

    UNMOOR_TAGGED(1, ahead, 2, bogies, 3, derailment, 4, derailed_at, 5, last_ran_backward)
};

/// A component of the world: the groups in memory that have bogies or couplers, and those of them that are to be put
/// on their rails in the next tick even if they sleep.
struct RollingStock {
    std::set<VolumeId> groups;
    std::set<VolumeId> changed;
};

/// As with wheels, any beyond the first `Craft::max_moving` do nothing.
inline std::span<const VehiclePart> rail_parts_of(const Group& group, PartKind kind) {
    const auto* craft = group.find<Craft>();
    const std::span<const VehiclePart> all = craft ? craft->of(kind) : std::span<const VehiclePart>();
    return all.first(std::min(all.size(), Craft::max_moving));
}

/// Where a bogie's wheels meet the middle line of the rails: on the floor of the cell under it.
inline GridPos contact_of_bogie(Cell cell) {
    return center_of(cell) - Vec3(0.0, 1.5, 0.0);
}

/// Whether it has bogies, and no wheels, wings or balloons to get about with off the rails.
bool runs_only_on_rails(const Group& group);
/// The velocity of a point of a group against a volume.
Vec3 velocity_over(const World& world, const Group& group, WorldPos point, VolumeId volume);
/// m/s the way of its `ahead`, against its rails. It must be on them.
double speed_on_rails(const World& world, const Group& group);
/// The most m/s² sideways with which it stays on the rails. A top-heavy car bears less.
double cornering_limit_of(const Group& group);
/// A sentence that says why a car is not on the rails.
std::string why_off_the_rails(const RailCar& car);

/// Brings the `RailCar` of a group up to date with its blocks.
void review_bogies(Group& group);
/// Finds where a car's bogies now are on their rails, sets it on rails that it has come to, or derails it. Returns a
/// guide for each, with only its line and its point. It has none if it is off the rails, and there is no answer while
/// the terrain under it is not loaded.
std::optional<std::vector<physics::RailGuide>> follow_rails(World& world, Group& group);

}  // namespace unmoor
