#pragma once

#include "voxel/world_volume.hpp"

namespace unmoor {

/// A section of the world and the 26 around it, read without a search.
class Vicinity {
public:
    Vicinity(const WorldVolume& world, SectionPos middle);

    /// Whether all within one cell of this one, which is in the middle section, is loaded.
    bool knows_around(Cell cell) const;
    Fluid fluid(Cell cell) const { return holding(cell)->fluids.get(index_in<Sections>(cell)); }
    const BlockState& block(Cell cell) const { return content[holding(cell)->block(index_in<Sections>(cell))]; }
    CellValue value(Cell cell) const { return holding(cell)->value(index_in<Sections>(cell)); }

    const Content& content;

private:
    const Section* holding(Cell cell) const {
        const Int3 at = containing<Sections>(cell) - first_;
        return sections_[at.x + 3 * at.z + 9 * at.y];
    }

    SectionPos first_;
    std::array<const Section*, 27> sections_{};
    bool whole_ = true;
};

struct FlowStep {
    CellValue next;
    /// The fluid at whose pace the cell changes.
    FluidId pace{};
};

/// What a cell becomes, given the cells around it. All cells step at once, so no order can matter.
FlowStep next_step(const Vicinity& near, Cell cell);

}  // namespace unmoor
