#pragma once

#include <map>
#include "systems/machines/machines.hpp"
#include "world/world.hpp"

#include "content/block.hpp"
#include "model/vehicle.hpp"
#include "physics/joints_and_wheels.hpp"
#include "world/moments.hpp"

namespace unmoor {

namespace vehicle_part {
constexpr PartKind helm{"helm"};
constexpr PartKind seat{"seat"};
constexpr PartKind propeller{"propeller"};
constexpr PartKind air_propeller{"air_propeller"};
constexpr PartKind sail{"sail"};
constexpr PartKind balloon{"balloon"};
constexpr PartKind ballast{"ballast"};
constexpr PartKind winch{"winch"};
}  // namespace vehicle_part

namespace behaviour {
constexpr Behaviour helm{"helm"};
constexpr Behaviour gear{"gear"};
}  // namespace behaviour

/// A component of a group: how its controls stand.
struct Steering {
    static constexpr std::string_view component_name = "steering";

    /// They follow the driver's orders, with some lag.
    DriverInput controls;
    /// The way that the last driver faced, in the grid.
    std::optional<Face> ahead;
    /// It has been driven, and has not yet parked itself.
    bool under_way = false;
    /// From 0 to 1: how far its wheels have lifted it, and how full its ballast tanks are.
    double stance = 0.0;
    double flooded = 0.0;
    u8 gear = 0;
    /// The height that its centre of mass is held at, and the m/s² that it has been found to need beyond its own
    /// weight.
    std::optional<double> height;
    double extra_lift = 0.0;
    /// The pilot's help is on: it keeps an aircraft level and out of a stall, as far as the parts reach.
    bool is_assisted = true;

    bool is_plausible() const {
        const Face way = ahead.value_or(Face::north);
        return raw(way) < all_faces.size() && axis_of(way) != 1 &&
               std::ranges::all_of(
                   std::array<double, 5>{controls.forward, controls.right, controls.up, stance, flooded},
                   [](double share) { return std::abs(share) <= 2.0; });
    }

    UNMOOR_TAGGED(1, controls, 2, ahead, 3, under_way, 4, stance, 5, flooded, 6, gear, 7, height, 8, extra_lift, 9,
                  is_assisted)
};

/// A component of the world: the groups whose vehicle parts or mass have changed since physics was last told.
struct ChangedCrafts {
    std::set<VolumeId> groups;
};

struct VehiclePart {
    Cell cell;
    PartKind kind{};
    Face facing = Face::north;
    float strength = 0.0F;

    bool operator==(const VehiclePart&) const = default;
};

/// The way by which a grounded craft is being hauled to the water.
struct Haul {
    /// The places that its centre of mass has still to reach, the next one last.
    std::vector<WorldPos> waypoints;
    /// Upright, with the heading that it had.
    Quat rotation{1, 0, 0, 0};
    /// The upward acceleration (m/s²) that has proved necessary to carry what lies on deck.
    double cargo_lift = 0.0;
    /// It is given up unless the next waypoint is reached by this tick.
    u64 deadline = 0;
};

struct Airframe;
struct Envelope;

/// A component of a group that has vehicle parts: what its blocks make of it as a vehicle. None of it is saved.
struct Craft {
    /// Of wheels, of each kind of propeller, of thrusters and of rudders, no more are drawn moving; further wheels do
    /// nothing.
    static constexpr size_t max_moving = 64;

    std::map<u32, std::vector<VehiclePart>> by_brick;
    /// The parts of one kind in order of place, and their strengths at their places.
    struct PartList {
        PartKind kind;
        std::vector<VehiclePart> parts;
        Moments sum;
    };
    std::vector<PartList> lists;
    /// It has a part whose rule says `bears_vehicle`.
    bool has_bearing_part = false;
    /// As physics has them.
    physics::WheelSet wheels;
    Face ahead = Face::north;
    /// Null until `airframe_of` and `envelope_of` are asked for them, and again when they are out of date.
    mutable std::shared_ptr<const Airframe> airframe;
    mutable std::shared_ptr<const Envelope> envelope;

    /// The driver's, in this tick.
    std::optional<DriverInput> orders;
    /// In this tick it is joined to a craft that is driven: the middle and the velocity of the group that leads it.
    std::optional<std::pair<WorldPos, Vec3>> towed_toward;
    std::optional<Haul> haul;
    /// For how many ticks it has been asked to move and has not.
    int stalled = 0;
    /// The share of their strength that its lifting engines give.
    double lift_share = 0.0;
    /// The share of their power that its propellers and thrusters get, and the throttle that its wheels get.
    double power_share = 1.0;
    double wheel_power = 0.0;
    std::vector<physics::WheelInput> wheel_orders;
    std::vector<GearView> gear;

    const PartList& list_of(PartKind kind) const {
        static const PartList none;
        const auto found = std::ranges::find(lists, kind, &PartList::kind);
        return found == lists.end() ? none : *found;
    }
    std::span<const VehiclePart> of(PartKind kind) const { return list_of(kind).parts; }
    bool has(PartKind kind) const { return !of(kind).empty(); }
    const Moments& sum(PartKind kind) const { return list_of(kind).sum; }
    bool bears_itself() const { return has_bearing_part; }
};

struct Handling;

/// What one kind of vehicle part does.
struct PartRule {
    PartKind kind;
    /// Adds the forces of all such parts to `handling.load`. It runs in every tick of every awake vehicle, also of one
    /// that has none. May be null.
    void (*act)(World&, Handling& handling, Steering&, Craft&) = nullptr;
    /// It is drawn apart from its block, moving.
    bool moves = false;
    /// It carries a vehicle on land or in the air, so one that has it is not trimmed to float.
    bool bears_vehicle = false;
};

/// A component of the registry. The parts act in this order.
struct PartRules {
    std::vector<PartRule> all;
};

}  // namespace unmoor
