#pragma once

#include "base/cell.hpp"
#include "base/pose.hpp"
#include "base/types.hpp"
#include "physics/space.hpp"
#include "voxel/grid.hpp"
#include "world/cause.hpp"
#include "world/components.hpp"
#include "world/group_kind.hpp"
#include "world/mass.hpp"
#include "world/records.hpp"

namespace unmoor {

/// Where a group that does not come to rest is, give or take a little, and for how long it has been there.
struct Stay {
    WorldPos center;
    Quat rotation{1, 0, 0, 0};
    u32 ticks = 0;
    /// The last so many of them were calm.
    u32 calm_ticks = 0;
    /// m/s.
    double fastest = 0.0;
};

/// The speeds under which a group counts as calm, in m/s and rad/s.
struct RestLimits {
    double speed = 0.12;
    double spin = 0.06;
    /// Something keeps it moving gently, as a swell does, so it counts as settled without falling asleep.
    bool sways = false;
};

/// How a group that has no body is to break.
struct Breakup {
    Agent by;
    bool drops = true;
};

/// Blocks that move together as one rigid body.
struct Group : Components {
    /// `record.pose` is always the grid's pose.
    GroupRecord record;
    Grid grid;
    const GroupKind* kind = nullptr;
    GridMass sums;
    physics::MassProperties mass;
    physics::BodyId body{};
    RestLimits rest;
    /// It only bobs on the swell, and its kind has been told that it has settled.
    bool bobbing = false;
    Stay stay;
    /// Its pose before the last tick in which it moved, that tick, and its velocity then.
    Pose earlier;
    u64 moved_at = 0;
    Velocity earlier_velocity;
    /// Where it was assembled, if that was since the world was opened.
    std::optional<Pose> home;
    /// The player who held or drove it last, and the last tick in which they did.
    std::string holder;
    u64 held_at = 0;
    bool held = false;
    /// It stays in memory until this tick, however far from loaded terrain it is.
    mutable u64 wanted_until = 0;
    bool is_touched = false;
    /// What the edit under way has done, until `settle_edits`.
    std::vector<Cell> added;
    std::vector<Cell> removed;

    WorldPos center() const { return record.pose.to_world(mass.center); }
    Vec3 velocity_at(WorldPos point) const {
        return record.velocity.linear + glm::cross(record.velocity.spin, point - center());
    }
    /// About the centre of mass, in the world's axes.
    Mat3 world_inertia() const {
        const Mat3 turn = glm::mat3_cast(record.pose.rotation);
        return turn * mass.inertia * glm::transpose(turn);
    }
};

}  // namespace unmoor
