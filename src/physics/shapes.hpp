#pragma once

#include "physics/jolt.hpp"
#include "voxel/grid.hpp"

namespace unmoor::physics {

/// The rounding of every box's edges. Without it, sliding bodies catch on seams.
constexpr float convex_radius = 0.05F;

struct Body;

/// What the blocks of a shape have in common.
struct Makeup {
    /// The least side (m) of any of its boxes.
    float thinnest = std::numeric_limits<float>::max();
    float least_friction = std::numeric_limits<float>::max();
    float most_friction = 0.0F;

    void add(const Makeup& other);
};

/// What each of Jolt's bodies points to.
struct Collider {
    /// Null if nothing collides.
    JPH::RefConst<JPH::Shape> shape;
    Makeup makeup;
    /// Null for the ground.
    Body* body = nullptr;
    /// It is the leaves of the ground, which some bodies pass through.
    bool leaves = false;
    /// Of a body: from its centre of mass to its furthest corner.
    float radius = 0.0F;
};

/// A box of ground, with its origin at the box's lowest corner: all but the leaves, and then the leaves.
std::array<Collider, 2> ground_colliders(const Volume& ground, const CellBox& box);

/// The shape of a grid, kept brick by brick so that an edit rebuilds only its own.
class GridShape {
public:
    /// Gives `whole` its makeup and its shape, in the grid's coordinates and with its centre of mass at `center`.
    void update(const Grid& grid, const CellBox& changed, GridPos center, Collider& whole);

private:
    struct Part {
        JPH::RefConst<JPH::Shape> shape;
        Makeup makeup;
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
