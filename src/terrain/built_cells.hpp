#pragma once

#include "terrain/generator.hpp"

namespace unmoor {

/// The cells of a saved section that hold a block which its world's generator did not put there. Ground that has only
/// changed its form, unbreakable blocks, and the snow and ice that weather leaves do not count as built.
/// It generates the section again, and any thread may call it.
SectionBits find_built_cells(const Generator& generator, SectionPos pos, const Section& saved);

/// The same, with the generator's plan of the section's column, which serves all of that column's sections.
SectionBits find_built_cells(const Generator& generator, const ColumnPlan& plan, int section_y, const Section& saved);

}  // namespace unmoor
