#pragma once

#include "systems/claims/state.hpp"
#include "world/world.hpp"

// Finding claims, moored ships and the protected spawn by place.
namespace unmoor {

/// Null if the land there is nobody's.
const Claim* claim_at(const World& world, Cell cell);
/// Null unless the cell is in the box of a moored ship, or touches it.
const Mooring* mooring_at(const World& world, Cell cell);
/// The owner of the land there, or else of the moored ship. Null for nobody.
const std::string* keeper_at(const World& world, Cell cell);

/// Call it after any change to the claimed land or the moorings.
void index_claims(World& world);

/// The cells of a claim, at every height.
CellBox cells_of(const Claim& claim);
/// A moored ship's box with a cell to spare all round, so that nothing can be built on to the ship.
CellBox cells_of(const Mooring& mooring);
/// Empty unless the spawn is protected.
CellBox protected_spawn(const World& world);

/// Whether any claim or mooring may reach into the box.
bool has_claims_near(const World& world, const CellBox& box);

/// The player on whose land, moored ship or ship a stranger's claimed group has been left, at that cell of the world.
/// Null if there is none.
const std::string* host_of(const World& world, const Group& group, Cell cell);

/// The claimed groups whose bounds come near a box of the world.
std::vector<const Group*> claimed_groups_near(const World& world, const CellBox& box);
/// Whether a cell of the world is inside a group's hull or next to one of its blocks.
bool touches(const Group& group, Cell cell);

}  // namespace unmoor
