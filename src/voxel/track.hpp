#pragma once

#include "base/pose.hpp"
#include "voxel/volume.hpp"

// The lines that rails make through their cells, for the simulation and the mesher alike.
namespace unmoor {

namespace behaviour {
/// Its pieces are in its `LaidTrack`.
inline constexpr Behaviour laid_track{"laid_track"};
/// Its first two pieces begin at one point, and `thrown` chooses the second.
inline constexpr Behaviour rail_switch{"rail_switch"};
/// It assembles only with the block that holds it, and joins nothing else to a build.
inline constexpr Behaviour fixture{"fixture"};
}  // namespace behaviour

/// Metres over the floor of its cell at which a level rail lies.
constexpr double rail_height = 1.0 / 16.0;
constexpr size_t max_track_pieces = 4;

/// About a metre of the middle line of a track: a cubic from one point to another.
struct TrackPiece {
    Vec3 from{0.0};
    Vec3 to{0.0};
    /// The way that it runs at each of them, with a length of 1.
    Vec3 from_way{0.0};
    Vec3 to_way{0.0};

    /// `share` runs from 0 to 1.
    Vec3 at(double share) const;
    Vec3 way_at(double share) const;
    TrackPiece reversed() const { return {to, from, -to_way, -from_way}; }
    TrackPiece mapped(const Mat3& turn, Vec3 shift) const {
        return {turn * from + shift, turn * to + shift, turn * from_way, turn * to_way};
    }
    bool is_straight() const;

    UNMOOR_FIELDS(from, to, from_way, to_way)
};

/// A component of a block that the track tool has laid. The pieces are measured from the middle of the cell, for a
/// block that faces north and has a `hand` of right. So they turn and mirror with its state.
struct LaidTrack {
    static constexpr std::string_view component_name = "laid_track";
    static constexpr bool is_shown = true;

    std::vector<TrackPiece> pieces;

    bool is_plausible() const;

    UNMOOR_TAGGED(1, pieces)
};

inline bool is_track(const BlockType& type) {
    return type.has(behaviour::rails) || type.has(behaviour::laid_track) || type.has(behaviour::rail_switch);
}

/// The pieces of a block, in its volume's grid. Laid track without a plausible component runs straight.
std::vector<TrackPiece> track_pieces(const Volume& volume, Cell cell);
/// The component that gives a block of that state those pieces, which are in its volume's grid.
LaidTrack laid_track_for(const Content& content, StateId state, Cell cell, std::span<const TrackPiece> pieces);

/// What a build file keeps of a block's laid track. Empty if it has none.
Bytes track_plan_of(const BlockData& data);
/// Puts that into the data of a block, unless it is implausible.
void add_track_plan(BlockData& data, ByteSpan plan);

}  // namespace unmoor
