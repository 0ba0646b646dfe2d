#pragma once

#include "world/world.hpp"

namespace unmoor {

/// A component of the world: the loaded sections that have ticking fluid. Those that wait can do nothing until terrain
/// beside them arrives.
struct FlowLists {
    std::set<SectionPos> ticking;
    std::set<SectionPos> waiting;
};

/// Fluid has run into a cell of the world that has a block, or has left it.
struct BlockSoaked {
    Cell cell;
    StateId block{};
};

/// The fluid in a box of the world has changed, and none of its blocks.
struct FluidStirred {
    CellBox box;
};

/// Asks where fluid may not flow in one section, before each step there.
struct FlowBorderQuery {
    static constexpr bool is_query = true;

    SectionPos section;
    /// Gives a bit for each `Face` through which no fluid may reach a cell. Empty where none is stopped.
    std::function<u32(Cell)> closed_faces;
};

}  // namespace unmoor
