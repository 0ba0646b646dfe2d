#pragma once

#include "physics/jolt.hpp"
#include "voxel/grid.hpp"

namespace unmoor::physics {

/// The rounding of every box's edges. Without it, sliding bodies catch on seams.
constexpr float convex_radius = 0.05F;

struct Body;

/// The extremes over all boxes and blocks of a shape.
struct ShapeSummary {
    /// The shortest side of any box, in metres.
    float thinnest = std::numeric_limits<float>::max();
    float least_friction = std::numeric_limits<float>::max();
    float most_friction = 0.0F;

    void add(const ShapeSummary& other);
};

/// A collision shape and its owner. The user data of each Jolt body points to one.
struct Collider {
    /// Null if nothing collides.
    JPH::RefConst<JPH::Shape> shape;
    ShapeSummary summary;
    /// Null for the ground.
    Body* body = nullptr;
    /// True for the leaves of a ground tile. They are a second static body, on a layer that bodies with `passes_leaves`
    /// ignore, so that a felled tree can fall through them.
    bool leaves = false;
    /// The distance (m) from a body's centre of mass to its furthest corner. It is 0 for the ground.
    float radius = 0.0F;
};

/// Builds two colliders for a box of ground: first all but the leaves, then the leaves. Their origin is the box's
/// lowest corner.
std::array<Collider, 2> ground_colliders(const Volume& ground, const CellBox& box);

/// The collision shape of a grid. It has a part for each brick, so that an edit rebuilds only the bricks that it
/// touches.
class GridShape {
public:
    /// Rebuilds the bricks in `changed`, and sets the shape, summary and radius of `whole`. The shape is in the grid's
    /// coordinates, with its centre of mass at `center`.
    void update(const Grid& grid, const CellBox& changed, GridPos center, Collider& whole);

private:
    struct Part {
        JPH::RefConst<JPH::Shape> shape;
        ShapeSummary summary;
        /// The part's index in `compound_`.
        JPH::uint index = 0;
    };

    void gather_parts();

    /// Indexed by brick slot.
    std::vector<Part> parts_;
    JPH::RefConst<JPH::Shape> whole_;
    /// The same object as `whole_` if there are several parts, and otherwise null.
    JPH::MutableCompoundShape* compound_ = nullptr;
};

}  // namespace unmoor::physics
