#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// Scheduled and random ticks of blocks.

/// Cells have changed or arrived: those in and around the box may have become restless.
void look_for_restless_blocks(World& world, VolumeId volume, const CellBox& box);
/// Takes up the scheduled ticks in the data of blocks that have arrived, and emits `BlockDataArrived`.
void resume_scheduled_ticks(World& world, VolumeId volume, const CellBox& box);
/// Whether a section has blocks that may change by themselves.
bool may_tick(const World& world, SectionPos pos);

/// Whether all that a block's tick may read is loaded. If not, it is asked for.
bool is_ready_to_tick(const Site& site);

void tick_blocks(World& world);

}  // namespace unmoor
