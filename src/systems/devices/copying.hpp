#pragma once

#include "world/site.hpp"

// Devices in build files. There their ids count only within the file, and nobody answers for them.
namespace unmoor {

/// What a build file keeps of a block's device. Empty if it has none.
Bytes device_plan_of(const BlockData& data);
/// Puts that into the data of a block that is yet to be placed. Until `realise_device_plans` it does nothing.
void add_device_plan(BlockData& data, ByteSpan plan);
/// Makes devices of the plans in those blocks, which have just been placed, with the wires among them. What a plan has
/// beyond the limits of a device is left out.
void realise_device_plans(World& world, std::span<const std::pair<VolumeId, Cell>> blocks, const Agent& by);

}  // namespace unmoor
