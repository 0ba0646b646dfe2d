#pragma once

#include "sim/fluids/hull.hpp"
#include "sim/groups/mass.hpp"
#include "sim/vehicles/craft.hpp"

namespace unmoor {

/// What floating carries from one tick to the next, to tell the steady push of cargo or the sea bed.
struct FloatMemory {
    /// The velocity that fluid and gravity alone would have led to.
    Velocity expected;
    /// By how much the velocity missed that a tick earlier.
    Velocity surprise;
    /// It is on a swell.
    bool swaying = false;
    /// Metres. Below 0 it is about to heel over.
    double metacentric_height = 0.0;
    /// As in `Immersion`: kg, and N per m/s.
    double displaced = 0.0;
    double drag = 0.0;
};

/// What some blocks come to when all are in fluid: in m³ that lift, and in kg that are dragged.
struct SunkSums {
    Moments volume;
    Moments drag;
};

struct BrickSums {
    SunkSums whole;
    /// Empty until the surface runs through the brick.
    std::vector<SunkSums> layers;
};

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

/// How a group that has no body is to break.
struct Breakup {
    /// As in `World`.
    std::string acting_for;
    bool drops = true;
};

/// Blocks that move together as one rigid body.
struct Group {
    /// `record.pose` is always the grid's pose.
    GroupRecord record;
    Grid grid;
    const GroupKind* kind = nullptr;
    GridMass sums;
    physics::MassProperties mass;
    physics::BodyId body{};
    /// Absent unless fluid touched it in the last tick that it was awake.
    std::optional<FloatMemory> afloat;
    /// By slot; each is made when it is first needed.
    std::vector<std::optional<BrickSums>> brick_sums;
    /// What `grid.hold` is the shape of. Null until there is fluid in or near the group.
    std::shared_ptr<const Hull> hull;
    /// Its blocks have changed since the last survey began.
    bool hull_stale = false;
    /// The m³ of each limited fluid that pieces have taken since then, and that its own pools still count.
    std::map<FluidId, double> shared_fluid;
    std::optional<u64> splashed_at;
    /// It only bobs on the swell, and its kind has been told that it has settled.
    bool bobbing = false;
    Stay stay;
    /// Its pose before the last tick in which it moved, that tick, and its velocity then.
    Pose earlier;
    u64 moved_at = 0;
    Velocity earlier_velocity;
    /// How many times its weight a blow has just put on it.
    double shock = 1.0;
    /// The group that it is a piece of, if any.
    VolumeId parent{};
    /// Where it was assembled, if that was since the world was opened.
    std::optional<Pose> home;
    /// The player who held or drove it last, and the last tick in which they did.
    std::string holder;
    u64 held_at = 0;
    bool held = false;
    /// Where its centre was when a stranger first pushed it on foot, since its own players last did or drove it.
    std::optional<WorldPos> nudged_from;
    /// The last tick in which it fell, or was driven, by no stranger's doing.
    std::optional<u64> arriving_at;
    /// Absent unless it has a vehicle part.
    std::optional<Craft> craft;
    /// What the edit under way has done, until `settle_edits`.
    std::vector<Cell> added;
    std::vector<Cell> removed;

    /// The load is saved, so this holds also for a group that has slept since it was loaded.
    bool is_in_fluid() const { return afloat || record.load.force != Vec3(0.0); }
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
