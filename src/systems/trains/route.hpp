#pragma once

#include "voxel/track.hpp"
#include "world/world.hpp"

// Following rails from piece to piece. Two pieces join where their ends meet, also from one volume to another.
namespace unmoor {

/// One piece of a block of track, and the way that it is run along.
struct TrackStep {
    VolumeId volume{};
    Cell cell;
    u8 piece = 0;
    bool is_reversed = false;

    TrackStep reversed() const { return {volume, cell, piece, !is_reversed}; }
    UNMOOR_FIELDS(volume, cell, piece, is_reversed)
};

/// A place on the rails, with the pieces before and behind it. It is nowhere if it has none.
struct RailRoute {
    std::vector<TrackStep> steps;
    u32 current = 0;
    /// Metres from the start of the current step.
    double along = 0.0;

    const TrackStep& step() const { return steps[current]; }
    UNMOOR_FIELDS(steps, current, along)
};

/// The step that follows, as the switches stand. The rails of the volume `ignored` do not count.
std::optional<TrackStep> track_after(const World& world, const TrackStep& step, std::optional<VolumeId> ignored);

/// The nearest place on rails within `reach` metres of a point, run along as nearly `ahead` as it can be. The cosine
/// between the two must be at least `least_cosine`.
std::optional<RailRoute> route_near(const World& world, WorldPos point, double reach, Vec3 ahead, double least_cosine,
                                    VolumeId ignored);

/// The line that a bogie takes along a stretch of track: that of the rails, averaged over its wheelbase, which rounds
/// their corners and the kinks of their slopes. Distances are along the rails, from the start of the stretch. Positions
/// and directions are the world's.
class RailLine {
public:
    /// Metres to each side that the average takes in, and that `bend_at` does.
    static constexpr double rounding = 1.25;
    static constexpr double bend_reach = 0.5;

    /// The stretch within `reach` metres of a route's place, or as far as the rails go. Close to the place it keeps to
    /// the route, and further off it follows the switches. None if the current piece is gone.
    static std::optional<RailLine> around(const World& world, const RailRoute& route, double reach, VolumeId ignored);

    /// The distance of the route's place.
    double start() const { return start_; }
    double length() const { return distances_[distances_.size() - 2]; }
    /// Past either end the line runs straight on.
    WorldPos at(double distance) const;
    Vec3 way_at(double distance) const;
    /// The curvature as seen from above, in 1/m.
    double bend_at(double distance) const;
    /// The distance that is abreast of a point near `start`.
    double distance_of(WorldPos point) const;
    RailRoute route_at(double distance) const;

private:
    void add_point(Vec3 point);
    size_t segment_at(double distance) const;
    Vec3 rail_at(double distance) const;
    Vec3 sum_to(double distance) const;

    std::vector<TrackStep> steps_;
    /// The distance at which each step begins.
    std::vector<double> starts_;
    WorldPos origin_;
    /// Points of the rails, from `origin_`; the distance of each; and the integral of the points up to each.
    std::vector<Vec3> points_;
    std::vector<double> distances_;
    std::vector<Vec3> sums_;
    double start_ = 0.0;
};

}  // namespace unmoor
