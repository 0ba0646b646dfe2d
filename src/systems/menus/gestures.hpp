#pragma once

#include "model/open_slots.hpp"
#include "world/world.hpp"

namespace unmoor {

/// Swaps, spreads or gathers items on the player's open screen, by the rules of `click_slot`.
void move_slots(World& world, Actor& player, const SlotGesture& gesture);

}  // namespace unmoor
