#pragma once

#include "sim/world.hpp"

namespace unmoor {

// Scheduled and random ticks of blocks.

/// Cells have changed or arrived: those in and around the box may have become restless.
void survey_later(World& world, VolumeId volume, const CellBox& box);
/// Takes up the scheduled ticks in the data of blocks that have arrived.
void resume_scheduled_ticks(World& world, VolumeId volume, const CellBox& box);
/// Whether a section has blocks that may change by themselves.
bool may_tick(const World& world, SectionPos pos);

void tick_blocks(World& world);

}  // namespace unmoor
