#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Metres, ticks and health points.
struct LightningRules {
    double lighting_reach = 2.5;
    double hurting_reach = 3.0;
    double damage = 5.0;
    /// In a storm it strikes this often within this distance of each player, on the highest of so many places.
    double interval = 500.0;
    int range = 96;
    int choices = 4;
};
constexpr LightningRules lightning_rules;

/// Lights blocks and hurts the living around a point. The world there is loaded.
void strike_lightning(World& world, WorldPos at, const Agent& by = {});
void install_lightning(Registry& registry);

}  // namespace unmoor
