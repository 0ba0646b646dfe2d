#pragma once

#include "world/world.hpp"

// A fluid that does not renew, as lava does not, is limited: it passes between the world and a group in whole sources,
// each of which is 1 m³ aboard. A group changes only cells that its owner may.
namespace unmoor {

/// The source that feeds a flowing fluid. A source is its own.
FluidId source_for(const Content& content, FluidId fluid);
/// Whether the fluid makes new sources between its own, as water does. The world has no end of such a fluid.
bool renews(const Content& content, FluidId fluid);

/// Where a source comes to lie that a group spills at a point: on what is under it, as near as there is room. None if
/// it is lost to another fluid or the void, or there is no room.
std::optional<Cell> spill_place(World& world, const Group& group, WorldPos from, FluidId source);
/// Sets a source there. `spill_place` has chosen the cell.
void spill_source(World& world, Cell cell, FluidId source);

/// Takes a source from the fluid that lies at a point: of those that are joined to it, the highest, and then the
/// furthest. Returns whether there was one.
bool drain_source(World& world, const Group& group, WorldPos from, FluidId source);

}  // namespace unmoor
