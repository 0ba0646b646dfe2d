#pragma once

#include "physics/jolt.hpp"
#include "voxel/grid.hpp"

namespace unmoor::physics {

/// The rounding of every box's edges. Without it, sliding bodies catch on seams.
constexpr float convex_radius = 0.05F;

/// The shape of a box of ground, with its origin at the box's lowest corner. Null if nothing there collides.
JPH::RefConst<JPH::Shape> ground_shape(const Volume& ground, const CellBox& box);

/// The shape of a grid, kept brick by brick so that an edit rebuilds only its own.
class GridShape {
public:
    /// Returns the whole shape, in the grid's coordinates and with its centre of mass at `center`.
    JPH::RefConst<JPH::Shape> update(const Grid& grid, const CellBox& changed, GridPos center);

private:
    struct Part {
        JPH::RefConst<JPH::Shape> shape;
        /// Within `compound_`.
        JPH::uint index = 0;
    };

    void gather_parts();

    /// By the brick's slot.
    std::vector<Part> parts_;
    JPH::RefConst<JPH::Shape> whole_;
    /// `whole_`, if there are several parts.
    JPH::MutableCompoundShape* compound_ = nullptr;
};

}  // namespace unmoor::physics
