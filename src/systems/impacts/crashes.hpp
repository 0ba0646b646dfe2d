#pragma once

#include "systems/impacts/damage.hpp"

namespace unmoor {

/// A component of an actor: the collision that it is riding through. A craft that crumples takes several ticks to stop,
/// and they count as one blow.
struct Crash {
    static constexpr std::string_view component_name = "crash";

    /// The first tick that no longer belongs to it.
    u64 ends_at = 0;
    /// m/s: the velocity of the actor's place when it began, and how much of that collisions have changed since.
    Vec3 first_velocity{0.0};
    Vec3 change{0.0};
    /// The health points that it has cost so far.
    double points = 0.0;

    bool is_plausible() const { return is_in_range(first_velocity) && is_in_range(change) && points >= 0.0; }

    UNMOOR_TAGGED(1, ends_at, 2, first_velocity, 3, change, 4, points)
};

/// Hurts the riders of the groups in those impacts, and of the groups that are joined to them or stopped through them,
/// by how much the latest step has changed their velocity. What a script does happens between steps, and so never
/// counts.
void hurt_riders(World& world, std::span<const physics::Impact* const> impacts, const Damage& damage);

}  // namespace unmoor
