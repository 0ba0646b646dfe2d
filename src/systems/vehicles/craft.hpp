#pragma once

#include <map>

#include "content/block.hpp"
#include "model/craft.hpp"
#include "physics/fittings.hpp"
#include "sim/groups/moments.hpp"

namespace unmoor {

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

/// What a group's blocks make of it as a vehicle. None of it is saved.
struct Craft {
    /// Of wheels, of each kind of propeller, of thrusters and of rudders, no more are drawn moving; further wheels do
    /// nothing.
    static constexpr size_t max_moving = 64;

    std::map<u32, std::vector<VehiclePart>> by_brick;
    /// By `PartKind`, in order of place, and their strengths at their places.
    std::array<std::vector<VehiclePart>, part_kind_count> parts;
    std::array<Moments, part_kind_count> sums;
    /// As physics has them.
    physics::Undercarriage wheels;
    Face ahead = Face::north;

    /// The driver's, in this tick.
    std::optional<Orders> orders;
    /// In this tick it is joined to a craft that is driven: the middle and the velocity of the group that leads it.
    std::optional<std::pair<WorldPos, Vec3>> towed_toward;
    std::optional<Haul> haul;
    /// For how many ticks it has been asked to move and has not.
    int stalled = 0;
    /// The share of their strength that its lifting engines give.
    double lift_share = 0.0;
    std::vector<physics::WheelOrder> wheel_orders;
    std::vector<GearView> gear;

    std::span<const VehiclePart> of(PartKind kind) const { return parts[raw(kind)]; }
    bool has(PartKind kind) const { return !of(kind).empty(); }
    const Moments& sum(PartKind kind) const { return sums[raw(kind)]; }
    /// It is meant for the land or the air, and so is not trimmed to float.
    static bool is_for_land_or_air(PartKind kind) {
        return kind == PartKind::wheel || kind == PartKind::wing || kind == PartKind::balloon;
    }
    bool bears_itself() const { return has(PartKind::wheel) || has(PartKind::wing) || has(PartKind::balloon); }
};

}  // namespace unmoor
