#pragma once

#include <string>
#include "model/vitals.hpp"
#include "motion/contact.hpp"
#include "world/world.hpp"

namespace unmoor {

// What hurts players and creatures alike.

enum class HarmKind : u8 { fall, drowning, fire, prick, hunger, blow, crush, abyss, blast, shot, lightning };

struct Harm {
    /// 0 for none.
    double points = 0.0;
    HarmKind kind{};
    /// The player or the kind of creature that did it.
    std::string by;
    /// Who answers for it, which decides whether it may come to a kept animal.
    Agent agent;
};

/// Whether it landed. The player who is named in it is credited.
bool hurt(World& world, Actor& victim, const Harm& harm);
/// Gives a player or a creature that velocity in its frame, in m/s.
void knock_away(World& world, Actor& victim, Vec3 velocity);
void set_alight(Actor& victim);

/// One tick of what a body touches and breathes: counts its breath, its burning and its guard down.
Harm endure(Health& health, const Contact& contact, bool head_in_fluid, bool rained_on = false);
/// One move that came down by `drop` metres.
Harm descend(Health& health, double drop, bool grounded, const Contact& contact);
/// Whether a hit lands. If it does, no other will for a while.
bool land_hit(Health& health, double points);

/// So far below the world that there is no coming back.
bool is_in_abyss(WorldPos feet);
/// The velocity that a blow from there gives.
Vec3 knockback(WorldPos from, WorldPos victim);

}  // namespace unmoor
