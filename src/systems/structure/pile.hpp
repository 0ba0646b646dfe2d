#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

struct PileBody {
    VolumeId id{};
    Grid grid;
    /// What it weighs with the fluid in it and less the lift of that around it, in kg under the usual gravity. It is
    /// negative for a hull that bears cargo up.
    double weight = 0.0;
    WorldPos center;
    /// Its wheels are on the ground.
    bool rolls = false;
    /// It bears whatever is put on it and passes nothing on, as a ship afloat or a driven group does.
    bool is_fixed = false;
};

struct PileJoint {
    std::array<VolumeId, 2> volumes{};
    std::array<Cell, 2> cells;
    std::array<WorldPos, 2> points;
    /// It is a rope or a spring, which holds only its lower end up; and how hard it does so, in kg.
    bool only_pulls = false;
    double lift = 0.0;

    /// Whether the end on that side can hang from the other.
    bool can_hold(size_t side) const { return !only_pulls || points[1 - side].xyz.y > points[side].xyz.y - 0.25; }
};

/// A snapshot of the groups and the ground around a build, which any thread may read.
struct LoadPile {
    std::shared_ptr<const Volume> ground;
    /// A build that is a group comes first.
    std::vector<PileBody> bodies;
    /// Slack ropes are left out.
    std::vector<PileJoint> joints;

    /// The ground, and the other groups that a body could rest on.
    std::vector<NamedVolume> volumes_around(const PileBody& body, const WorldBounds& bounds) const;
};

/// A weight that bears on one block, in kg under the usual gravity.
struct PointLoad {
    Cell cell;
    double mass = 0.0;
    /// It hangs from a joint of that block.
    bool hangs = false;
};

/// The weights that the pile puts on one of its volumes. Each body shares its own weight and all that it carries among
/// the places at which it rests, as a stiff body does among equal springs. One that rests on nothing hangs from those
/// of its joints that lead toward something that does.
std::vector<PointLoad> loads_on(const LoadPile& pile, VolumeId build);

/// The weight of the fluid in a group's pools, on the blocks under it. A pool that is awash weighs nothing, since the
/// fluid outside presses back as hard.
std::vector<PointLoad> pool_loads_on(const Grid& grid);
/// The kg that those come to.
double pooled_mass_of(const Grid& grid);

}  // namespace unmoor
