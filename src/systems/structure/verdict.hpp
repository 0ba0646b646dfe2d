#pragma once

#include "voxel/connectivity.hpp"

namespace unmoor {

/// A block, and its load as a share of what it bears.
struct StrainedBlock {
    Cell cell;
    float strain = 0.0F;
};

/// Where a piece hangs on while it swings down, as in `statics::Hinge`. All is in the grid that was judged.
struct BreakHinge {
    Cell cell;
    Cell holder;
    GridPos point;
    Vec3 axis{0.0};

    UNMOOR_FIELDS(cell, holder, point, axis)
};

/// What a judgement of load finds.
struct Verdict {
    /// Its own weight rests on supports, so that the judgement proves a group as built.
    bool supported = false;
    /// It carries something, and has no supports to carry it to.
    bool has_unjudged_loads = false;
    /// The factors by which `BlockData::brace` grows.
    std::vector<std::pair<Cell, float>> braces;
    /// The few blocks that are nearest to failing or furthest past it, the worst first.
    std::vector<StrainedBlock> creaking;
    /// Every block, if the case asked for that.
    std::vector<StrainedBlock> strains;

    std::vector<Cell> crushed;
    /// Of a group: all the bonds around each piece that comes off. The ordinary split makes the pieces.
    std::vector<Crack> cracks;
    /// Of the world: the pieces that come off.
    std::vector<std::vector<Cell>> pieces;
    std::vector<BreakHinge> hinges;

    bool fails() const { return !crushed.empty() || !cracks.empty() || !pieces.empty(); }
};

}  // namespace unmoor
