#pragma once

#include "motion/walker.hpp"
#include "world/world.hpp"

namespace unmoor {

/// How entities shove groups, by walking into them and by landing on them. Masses in kg, speeds in m/s.
struct PushRules {
    /// Of a box of a player's size. Others go by their volume.
    double player_mass = 70.0;
    double least_mass = 5.0;
    double most_mass = 4000.0;
    /// Of a player's push, for a creature of a player's mass.
    double creature_share = 0.5;
    /// A slower landing does nothing, and a faster one no more.
    double least_landing_speed = 4.0;
    double most_landing_speed = 30.0;
};
constexpr PushRules push_rules;

double mass_of(const CreatureType& type);

/// One push by a player who touches a group, with their feet at that point of its grid. It does nothing if they
/// ride that group, or have pushed already in this tick.
void push_group(World& world, Actor& player, VolumeId id, GridPos feet, Vec3 direction);
/// Something of that mass has come down at that speed, and now has that footing.
void land_on_group(World& world, const Footing& footing, double mass, double speed);
/// Hands what an entity's step did to the groups that it met.
void pass_on_footfall(World& world, const Actor& entity, const WalkerEvents& footfall);

}  // namespace unmoor
