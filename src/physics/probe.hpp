#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// Finds the blocks of one side of a contact, while Jolt steps. Points and directions are in the region's frame.
class Probe {
public:
    /// Only the blocks of `solid` that can stop `other` are seen.
    Probe(const Volume& ground, WorldPos origin, const JPH::Body& solid, const JPH::Body& other);

    /// Whether a contact's normal leaves its box through a face that the next box covers. Such a face is not a real
    /// surface, and a body that slides over the seam would trip on it.
    bool is_buried(JPH::Vec3Arg point, JPH::Vec3Arg outward) const;

    /// Jolt gives a swept body's contact where it is going to happen. This carries later points back to where the
    /// body is now, given one of them and the box that it lies on.
    void allow_for_sweep(const JPH::SubShapeID& box, JPH::Vec3Arg point, JPH::Vec3Arg outward);
    /// The block under a point of the surface, or one just beside it. Air if there is none.
    Impact::Side block_under(JPH::Vec3Arg point, JPH::Vec3Arg outward) const;

private:
    GridPos to_grid(JPH::Vec3Arg point) const;
    /// Air unless a collision box is there.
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
