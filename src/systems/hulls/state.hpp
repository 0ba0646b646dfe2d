#pragma once

#include "systems/hulls/hull.hpp"
#include "world/moments.hpp"
#include "world/world.hpp"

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
    /// As in `Immersion`: kg, and kg for each metre that it goes down.
    double displaced = 0.0;
    double waterplane = 0.0;
    /// m/s: how the fluid around it moves, on the whole.
    Vec3 current{0.0};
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

/// The fluid in one compartment, which is named by two of its cells: compartments follow from the blocks.
struct Flood {
    Cell first_cell;
    Cell last_cell;
    std::string fluid;
    /// As in `Pool`.
    double volume = 0.0;
    GridPos surface;
    bool awash = false;

    UNMOOR_FIELDS(first_cell, last_cell, fluid, volume, surface, awash)
};

/// A component of a group: what fluid does to it.
struct HullState {
    static constexpr std::string_view component_name = "hull";

    /// The saved form of the pools in the grid's hold.
    std::vector<Flood> floods;
    /// Absent unless fluid touched the group in the last tick that it was awake.
    std::optional<FloatMemory> afloat;
    /// By the slot of a brick; each is made when it is first needed.
    std::vector<std::optional<BrickSums>> brick_sums;
    /// The compartments of the grid's hold. Null until there is fluid in or near the group.
    std::shared_ptr<const Hull> hull;
    /// Its blocks have changed since the last survey began.
    bool hull_stale = false;
    /// The m³ of each limited fluid that pieces have taken since then, and that its own pools still count.
    std::map<FluidId, double> shared_fluid;
    std::optional<u64> splashed_at;

    bool is_plausible() const {
        return std::ranges::all_of(floods, [](const Flood& flood) {
            return Grid::limits.contains(flood.first_cell) && Grid::limits.contains(flood.last_cell) &&
                   is_in_range(flood.surface.xyz);
        });
    }

    UNMOOR_TAGGED(1, floods)
};

/// The weight of all that stands on a group. It is not saved: each tick works it out afresh.
struct Burden {
    /// kg, and kg·m about the origin of the group's grid.
    double mass = 0.0;
    Vec3 moment{0.0};
    /// A hash of who they are.
    u64 roster = 0;
    /// The `moment` that the group last settled to, or was woken for.
    Vec3 settled_moment{0.0};
};

/// A survey on a worker, and the tick at which it takes effect.
struct HullSurvey {
    u64 due = 0;
    Job<Hull> job;
};

/// A component of the world.
struct HullLists {
    std::map<VolumeId, HullSurvey> surveys;
    /// Of the floating groups that something stands on.
    std::map<VolumeId, Burden> burdens;
};

/// The load is saved, so this holds also for a group that has slept since it was loaded.
inline bool is_in_fluid(const Group& group) {
    return group.get<HullState>().afloat || group.record.load.force != Vec3(0.0);
}

}  // namespace unmoor
