#pragma once

#include "physics/space.hpp"
#include "world/moments.hpp"
#include "world/records.hpp"

namespace unmoor {

/// The mass of a grid, summed brick by brick so that an edit costs only its own.
class GridMass {
public:
    void update(const Grid& grid, const CellBox& changed);
    /// The blocks alone, at their true densities.
    const Moments& blocks() const { return sum_; }
    physics::MassProperties properties(const Trim& trim) const;

private:
    std::vector<Moments> bricks_;
    Moments sum_;
};

/// Of a grid in which nothing collides. Physics needs a mass, so it has a gram more than its blocks.
physics::MassProperties mass_of_remains(const Grid& grid);

}  // namespace unmoor
