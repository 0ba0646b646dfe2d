#pragma once

#include "voxel/raycast.hpp"

// Where something that is fired will fly.
namespace unmoor {

/// No round flies for longer. That is time for the steepest shot to come down.
constexpr int longest_flight_ticks = 400;

struct TrajectoryStart {
    WorldPos from;
    Vec3 velocity{0.0};
    /// m/s².
    double gravity = 0.0;
    /// The share of its speed that it loses in a second.
    double drag = 0.0;
    /// Metres from its middle down to the part of it that lands first.
    double underside = 0.0;
};

/// A volume that may be in the way. It is taken to keep its velocity, and not to turn.
struct TrajectoryObstacle {
    NamedVolume named;
    WorldBounds bounds;
    Vec3 velocity{0.0};
};

struct Trajectory {
    /// Where it starts, where it is after each tick, and last where it lands.
    std::vector<WorldPos> points;
    /// The block that it meets.
    std::optional<RayHit> hit;
    bool ends_in_fluid = false;
};

/// `groups` may hold any that are near, and does not hold the terrain.
Trajectory trace_trajectory(const TrajectoryStart& start, const Volume& terrain,
                            std::vector<TrajectoryObstacle> groups);

/// Where a line from a dry point to a wet one enters the terrain's fluid.
WorldPos fluid_entry(const Volume& terrain, WorldPos dry, WorldPos wet);

}  // namespace unmoor
