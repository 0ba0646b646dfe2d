#pragma once

#include "systems/tools/containers.hpp"
#include "systems/tools/warrant.hpp"

// Where a drill, a saw or a harvester puts what it cuts.
namespace unmoor {

/// Nearest first: the containers that touch a tool, the chests of its machine, and those ashore near it or near where
/// its machine is joined to the world. The block that it is cutting is left out.
std::vector<FacedBlock> chests_of_tool(const Site& tool, const Warrant& warrant, const Site& cut);
/// How many chests the groups of a tool's machine have, all of which that search goes through.
size_t count_chests_aboard(const Site& tool);
bool have_room_for(std::span<const FacedBlock> chests, std::vector<ItemStack> stacks);
/// Puts away the dropped items that were made after the entity with that id. What does not fit stays where it is.
void stow_new_items(World& world, std::span<const FacedBlock> chests, u64 last_entity_id);

void install_chest_lists(Registry& registry);

}  // namespace unmoor
