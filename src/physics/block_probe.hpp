#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Looks up the blocks on one side of a contact while Jolt steps. Points and directions are in the region's frame.
class BlockProbe {
public:
    /// Looks at the blocks of `solid`, and ignores those that `other` passes through.
    BlockProbe(const Volume& ground, WorldPos origin, const JPH::Body& solid, const JPH::Body& other);

    /// Whether a contact's normal leaves its box through a face that the next box covers. Such a face is not a real
    /// surface, and a body that slides over the seam would trip on it.
    bool is_buried(JPH::Vec3Arg point, JPH::Vec3Arg outward) const;

    /// Corrects for Jolt reporting a swept body's contact at the place where it is going to happen. Given one such
    /// point and the box that it lies on, later queries map points back to where the body is now.
    void allow_for_sweep(const JPH::SubShapeID& box, JPH::Vec3Arg point, JPH::Vec3Arg outward);
    /// Returns the block under a point of the surface, or one just beside it, or air if there is none.
    Impact::Side block_under(JPH::Vec3Arg point, JPH::Vec3Arg outward) const;

private:
    GridPos to_grid(JPH::Vec3Arg point) const;
    /// Returns air unless a collision box contains the point.
    Impact::Side block_at(GridPos point) const;

    const JPH::Body& solid_;
    const JPH::Body& other_;
    const Body* body_;
    const Volume& volume_;
    WorldPos origin_;
    bool skips_leaves_;
    JPH::Vec3 lead_ = JPH::Vec3::sZero();
};

}  // namespace unmoor::physics
