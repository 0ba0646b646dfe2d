#pragma once

#include "world/harm.hpp"
#include "world/world.hpp"

namespace unmoor {

// The life and death of creatures.

/// False once it is gone.
bool tick_creature(World& world, Actor& creature);
/// Animals belong to whoever keeps the land or the ship that they are on, and other players may not harm them.
Result<> check_harm_to_creature(const World& world, const Agent& by, const Actor& creature);
/// Whether it was hurt. One that dies leaves its drops.
bool hurt_creature(World& world, Actor& creature, const Harm& harm);
/// Whether it is in the middle of a blow, or about to shoot or explode.
bool is_striking(const Actor& creature);

void install_creatures(Registry& registry);

}  // namespace unmoor
