#pragma once

#include "model/behaviours.hpp"
#include "sim/streaming.hpp"

// Reading and changing the cells of any volume. The world's are loaded first if need be, and a call that fails
// changes nothing.
namespace unmoor {

/// The most cells that one call may read or change.
constexpr i64 max_box_cells = 64'000'000;

/// Whether a box that is not empty is small enough for one call.
Result<> check_box_size(const CellBox& box);

/// Whether a box lies in the world and is not too large for one call.
Result<> check_world_box(const CellBox& box);

/// A volume, with the cells of `box` ready to be read.
Result<const Volume*> readable(World& world, VolumeId id, const CellBox& box);

/// Changes blocks as a tool does: nothing that it replaces drops. The blocks around react. A group may be gone
/// afterwards.
Result<> fill_cells(World& world, VolumeId id, const CellBox& box, CellValue value);

struct EditOptions {
    /// Whether blocks that lose their support leave their drops.
    bool drops = true;
    RemovalCause cause = RemovalCause::edit;
};
/// Changes blocks as play does: their neighbours react, and a group splits. Aboard, the edits' fluid is ignored.
Result<> apply_edits(World& world, VolumeId id, const CellEdits& edits, const EditOptions& options = {});
/// The two halves of that: the change itself, and all that follows from it.
Result<> write_edits(World& world, VolumeId id, const CellEdits& edits);
Result<> follow_edits(World& world, VolumeId id, const CellEdits& edits, const EditOptions& options);

/// Up to date. A group's sky light is capped by the world's at that place.
Result<Light> light_at(World& world, VolumeId id, Cell cell);

/// The one path after any edit of `world.terrain`: summaries, light, physics, saving and clients follow.
/// Unless `reshaped`, no collision box changed.
void terrain_cells_changed(World& world, const CellBox& box, bool reshaped = true);
/// The part of that which a change of fluid needs. Light passes otherwise through those cells of the section.
void terrain_optics_changed(World& world, SectionPos pos, std::span<const u16> cells);

}  // namespace unmoor
