#pragma once

#include "systems/tools/containers.hpp"

// A belt's state says how it runs, and `content/belt.hpp` what that does to its load. This keeps that state right, and
// moves items on and off.
namespace unmoor {

/// Lays an item from a container on a running belt, if there is room. Returns whether it is worth trying again.
bool load_belt(const Site& belt, const Site& container, ItemExchange& exchange);
/// The same from the container at which the belt begins, if there is one.
bool feed_belt(const Device& belt, ItemExchange& exchange);
/// Makes it level, a slope or a bend, to meet the belts around it.
void fit_belt(Site belt);

void install_belts(Registry& registry);

}  // namespace unmoor
