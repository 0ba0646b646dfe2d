#pragma once

#include "world/world.hpp"

// When the built cells of the world are judged, and what becomes of the verdict.
namespace unmoor {

namespace rule {
constexpr Rule world_load{"world_load", 0};
}  // namespace rule

/// Whether the rule is on, and the box may hold a built cell.
bool may_load_world(const World& world, const CellBox& box);
/// Has the built cells in a box judged, because what bears on them has changed. `handler` is the player who moved it,
/// or is empty.
void note_world_load(World& world, const CellBox& box, const std::string& handler);

void install_world_load(Registry& registry);

}  // namespace unmoor
