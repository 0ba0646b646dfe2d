#pragma once

#include "world/site.hpp"

// Two couplers that are joined have a stiff spring between their roots, which pulls and pushes and leaves each car free
// to follow its own rails.
namespace unmoor {

/// The coupler that the one in that cell is joined to.
std::optional<std::pair<VolumeId, Cell>> coupled_to(const World& world, VolumeId volume, Cell cell);
/// Lets go with all couplers of a group.
void release_couplers(World& world, const Group& group);

void install_couplers(Registry& registry);

}  // namespace unmoor
