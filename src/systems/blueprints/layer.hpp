#pragma once

#include "model/build_turn.hpp"
#include "voxel/grid.hpp"

namespace unmoor {

/// A box of our own cells with its lowest corner at the origin, to be laid over the world or made into a group.
struct Layer {
    /// No block has this state. It marks a cell that is left as it is.
    static constexpr StateId left_alone{0xffff};

    explicit Layer(Int3 sides) : size(sides), states(box().count(), left_alone) {}

    Int3 size;
    /// x varies fastest, then z, then y.
    std::vector<StateId> states;
    /// Empty while all are dry.
    std::vector<Fluid> fluids;
    std::map<Cell, BlockData> data;
    /// The cells that are to count as ground, as when a paste is undone. Empty if all count as built.
    std::vector<bool> is_natural;

    CellBox box() const { return {Cell{}, Cell{} + size - Int3(1)}; }
    size_t index(Cell c) const { return (static_cast<size_t>(c.y) * size.z + c.z) * size.x + c.x; }
    CellValue value(size_t at) const { return {states[at], fluids.empty() ? Fluid() : fluids[at]}; }
    /// Air outside the box, and for a cell that is left alone.
    StateId block(Cell cell) const {
        return box().contains(cell) && states[index(cell)] != left_alone ? states[index(cell)] : StateId::air;
    }
    void set(size_t at, CellValue value) {
        states[at] = value.state;
        if (value.fluid) fluids.resize(states.size());
        if (!fluids.empty()) fluids[at] = value.fluid;
    }
};

/// A box of a volume, which is loaded.
Layer copy_layer(const Volume& volume, const CellBox& box, bool with_fluids);

/// With each block's state turned and mirrored too.
Layer turned(const Layer& layer, BuildTurn turn, const Content& content);

/// Its blocks and their data, without its fluids and flames.
Result<Grid> grid_of(const Layer& layer, const Content& content);

}  // namespace unmoor
