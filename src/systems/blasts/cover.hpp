#pragma once

#include "systems/blasts/blast.hpp"
#include "world/world.hpp"

namespace unmoor {

/// How a build's own blocks shield one another from one blast. Groups of other kinds have no cover.
class BlastCover {
public:
    BlastCover(const Group& group, const Blast& blast);

    /// The share of the blast's strength that reaches a block in its range. It is 1 if a face of the block is in full
    /// sight, and 0 behind blocks that would stop the strongest ray in the world.
    double exposure(Cell cell) const;

private:
    /// What the blocks on the way from a face of a block to the centre cost a ray, counted up to `limit`.
    double cost_from(Cell cell, GridPos start, double limit) const;

    const Content& content_;
    GridPos center_;
    double ray_strength_;
    std::optional<CellBlock> cells_;
};

}  // namespace unmoor
