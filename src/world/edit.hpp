#pragma once

#include "world/world.hpp"

// The one path by which the cells of the world and of groups change. An edit goes through four stages:
//  1. Ask: systems may refuse it (`check_access`).
//  2. Write: the cells are stored. The volume notes by itself what is to be saved.
//  3. Tell: light, physics and joints follow, and `CellsChanged` goes out to systems and clients.
//  4. Follow: neighbours react, and what has been cut off comes loose.
// The world's cells are loaded first if need be, and a call that fails changes nothing.
namespace unmoor {

/// The most cells that one call may read or change.
constexpr i64 max_box_cells = 64'000'000;

/// Whether a box that is not empty is small enough for one call.
Result<> check_box_size(const CellBox& box);

/// Whether a box lies in the world and is not too large for one call.
Result<> check_world_box(const CellBox& box);

/// A volume, with the cells of `box` in memory and ready to be read.
Result<const Volume*> readable(World& world, VolumeId id, const CellBox& box);

/// Changes blocks as play does. With `drops`, blocks that lose their support leave their drops. Aboard, the edits'
/// fluid is ignored, and the group may be gone afterwards.
Result<> apply_edits(World& world, VolumeId id, const CellEdits& edits, const Cause& cause, bool drops = true);
/// The same for a box. Nothing that it replaces drops.
Result<> fill_cells(World& world, VolumeId id, const CellBox& box, CellValue value, const Cause& cause = {});

/// Stages 2 and 3, and stage 4, for a caller that has asked about each cell itself.
Result<> write_edits(World& world, VolumeId id, const CellEdits& edits, const Agent& by);
Result<> follow_edits(World& world, VolumeId id, const CellEdits& edits, const Cause& cause, bool drops = true);

/// Stage 3, for a caller that has written those boxes of the volume itself. Unless `reshaped`, no collision box
/// changed, and a group sleeps on. A group with no block left is gone afterwards.
void cells_changed(World& world, VolumeId id, std::span<const CellBox> boxes, bool reshaped = true);
inline void cells_changed(World& world, VolumeId id, const CellBox& box, bool reshaped = true) {
    cells_changed(world, id, {&box, 1}, reshaped);
}
/// The same for single cells. On a group it costs only their own bricks, however far apart they are.
void cells_changed(World& world, VolumeId id, std::span<const Cell> cells, bool reshaped = true);
/// The part of stage 3 that a change of the world's fluid needs. Light passes differently through those cells of the
/// section.
void terrain_optics_changed(World& world, SectionPos pos, std::span<const u16> cells);

/// Up to date. A group's sky light is capped by the world's at that place.
Result<Light> light_at(World& world, VolumeId id, Cell cell);

}  // namespace unmoor
