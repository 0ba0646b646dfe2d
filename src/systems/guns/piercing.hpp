#pragma once

#include "systems/guns/ammunition.hpp"
#include "voxel/raycast.hpp"

// What a solid shot does to the block that it meets, and the block to it.
namespace unmoor {

struct Piercing {
    /// What is left of the shot's. It is 0 if the block has stopped it.
    Vec3 velocity{0.0};
    bool has_glanced = false;
};

/// Sails, wool and balloons, which turn no shot aside and set no shell off.
bool is_fabric(const BlockType& type);

/// `velocity` is that of the shot against the block, in the block's grid. The block's group may be gone afterwards.
Piercing pierce_block(Site& block, const RayHit& hit, Vec3 velocity, const Ammunition& round);

}  // namespace unmoor
