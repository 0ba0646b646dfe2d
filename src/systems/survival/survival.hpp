#pragma once

#include "world/harm.hpp"
#include "world/world.hpp"

namespace unmoor {

// Health, hunger, death and coming back. In creative mode a player gains no exhaustion, and only the abyss harms them.

namespace rule {
constexpr Rule keep_inventory{"keep_inventory", 0};
}  // namespace rule

/// A component of a player, or of a creature that is made to eat.
struct Survival {
    static constexpr std::string_view component_name = "survival";

    Hunger hunger;
    /// While they are dead, how they died.
    std::string death;

    UNMOOR_TAGGED(1, hunger, 2, death)
};

/// Returns whether any damage was dealt. Armour takes its share, and a player who dies drops everything.
bool hurt_player(World& world, Actor& player, const Harm& harm);
void exhaust(Actor& player, double amount);

/// Takes a move that the server has accepted, and counts what it costs. `moved` leaves out being carried.
void move_player(World& world, Actor& player, const Footing& to, Vec3 moved, bool grounded, bool sprinting);

/// Whether the player holds food and has room for it.
bool can_eat(const World& world, const Actor& player);
void eat(World& world, Actor& player);

/// Brings a dead player back: at a spawn that they or their team were given, at their bed, or at the world's spawn.
Result<> respawn(World& world, Actor& player);

void install_survival(Registry& registry);

}  // namespace unmoor
