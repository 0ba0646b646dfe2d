#pragma once

#include "model/waves.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A surface of fluid in a group's grid. A point lies `level - dot(point, up)` metres under it.
struct WaterPlane {
    /// Its length is 1 only if the surface is level.
    Vec3 up{0.0, 1.0, 0.0};
    double level = 0.0;

    double depth_of(GridPos point) const { return level - glm::dot(point.xyz, up); }

    UNMOOR_FIELDS(up, level)
};

/// A component of a group that lies in the wind's waves.
struct Seaway {
    static constexpr std::string_view component_name = "seaway";

    /// How much of them it feels. This takes some seconds to reach 1, so that a boat which slept on the still surface
    /// does not wake inside a crest.
    double share = 0.0;
    /// Metres. No wave that it feels is further from the still surface.
    double reach = 0.0;
    /// Where the sea has stood on its hull over the last seconds, on average.
    WaterPlane mean;

    bool is_plausible() const {
        return share >= 0.0 && share <= 1.0 && reach >= 0.0 && reach <= max_wave_height && is_in_range(mean.up);
    }

    UNMOOR_TAGGED(1, share, 2, reach, 3, mean)
};

/// The waves as one group feels them in one tick: the swell of its kind on any still water, and the wind's waves at
/// sea.
class Swell {
public:
    struct Motion {
        /// Of the surface, in metres.
        double rise = 0.0;
        Vec3 velocity{0.0};
    };

    /// Still water.
    Swell() = default;
    Swell(const World& world, const Group& group);

    /// Metres. No `rise` is further from 0.
    double reach() const { return sway_ + wind_reach_; }
    /// The part of `reach` that is due to the wind, from 0 to 1.
    double roughness() const { return wind_reach_ > 0.0 ? wind_reach_ / reach() : 0.0; }

    Motion at(WorldPos place) const;
    /// The plane that is nearest to the waves over a box of the group, where the still surface is at that height.
    WaterPlane over(const Pose& pose, const CellBox& box, double surface) const;

private:
    /// Metres between the nodes of the lattice.
    static constexpr double pitch = 2.0;

    Motion exactly_at(glm::dvec2 place) const;

    double sway_ = 0.0;
    double wind_reach_ = 0.0;
    Waves gentle_;
    Waves wind_;
    /// The corners of the group's bounds from above, and the exposure at each: x varies fastest.
    glm::dvec2 low_{0.0};
    glm::dvec2 high_{0.0};
    std::array<double, 4> exposures_{};
    /// A group with many samples for its size blends them from a lattice, whose nodes are worked out as needed.
    glm::dvec2 first_node_{0.0};
    glm::ivec2 nodes_{0};
    mutable std::vector<std::optional<Motion>> lattice_;
};

/// Updates a group's `Seaway`. Call it once in each tick that the group is awake.
void follow_seaway(World& world, Group& group);
/// Moves the `mean` of a group's `Seaway` toward the present surface.
void average_seaway(Group& group, const Swell& swell);

/// Metres by which the wind's waves, as a group feels them, raise the sea at a place.
double wave_rise_at(const World& world, const Group& group, WorldPos place);
/// Whether a point of a group is in a cell of the world's fluid, as those waves have moved it.
bool is_in_sea(const World& world, const Group& group, WorldPos place);
/// Whether a player is aboard, or so near that they could save it from a sea that it ships.
bool is_attended(const World& world, const Group& group);

/// Wakes the sleeping groups near players that waves or a current would move.
void wake_floating_groups(World& world);

}  // namespace unmoor
