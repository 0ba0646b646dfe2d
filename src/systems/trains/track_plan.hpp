#pragma once

#include "voxel/track.hpp"
#include "world/site.hpp"

// What the track tool would lay between two clicks, and laying it.
namespace unmoor {

/// One cell that gets track, with all the pieces that it then has.
struct PlannedTrackCell {
    StateId state{};
    std::vector<TrackPiece> pieces;
};

struct TrackPlan {
    /// Why it cannot be laid, or empty; and the cell that is the reason, if one is.
    std::string refusal;
    std::optional<Cell> culprit;
    /// Points of its middle line. A plan that is refused has them too, if it has a form at all.
    std::vector<Vec3> line;
    /// Metres.
    double length = 0.0;
    double least_radius = 0.0;
    std::map<Cell, PlannedTrackCell> cells;
    /// The empty cells under it, which are filled to bear it.
    std::set<Cell> bed;
    /// One for each cell that had no track.
    int rails = 0;
};

/// Both clicks are in that volume, which is in memory. It changes nothing.
TrackPlan plan_track(World& world, const Actor& player, VolumeId volume, const Click& first, const Click& second);
/// Lays a plan that has just been made and is not refused, from what the player carries.
Result<> lay_track(World& world, Actor& player, VolumeId volume, const TrackPlan& plan);

}  // namespace unmoor
