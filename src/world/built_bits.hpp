#pragma once

#include "voxel/section.hpp"

// Keeping `Section::built`. A block that takes the place of the same ground, as grass does that of dirt, is as built as
// that was. Call these before the write.
namespace unmoor {

/// The cell at that index is about to become `next`, which is built or laid by nature.
void note_built(const Content& content, Section& section, int index, StateId next, bool is_built);
/// The same for a box of the world that lies in the section.
void note_built(const Content& content, Section& section, const CellBox& box, StateId next, bool is_built);

}  // namespace unmoor
