#pragma once

#include <string>
#include "model/vitals.hpp"
#include "motion/contact.hpp"
#include "world/world.hpp"

namespace unmoor {

// What hurts players and creatures alike.

enum class HarmKind : u8 { fall, drowning, fire, prick, hunger, melee, crush, abyss, blast, shot, lightning, crash };

struct Harm {
    /// 0 for none.
    double points = 0.0;
    HarmKind kind{};
    /// The player or the kind of creature that did it.
    std::string by;
    /// Who answers for it, which decides whether it may come to a kept animal.
    Agent agent;
    /// The creature that struck or shot, if one did.
    ActorId creature{};
};

/// Returns whether any damage was dealt. The player who is named in the harm is credited with it.
bool hurt(World& world, Actor& victim, const Harm& harm);
/// Emits `BeforeDamage` for a harm that could land now, and returns the points that are left of it.
double allowed_damage(World& world, const Actor& victim, const Harm& harm);
/// Gives a player or a creature that velocity in its frame, in m/s.
void knock_away(World& world, Actor& victim, Vec3 velocity);
void set_alight(Actor& victim);

/// Counts a body's breath, burning and immunity down by one tick, and returns the harm of what it touches and breathes.
Harm tick_exposure(Health& health, const Contact& contact, bool head_in_fluid, bool rained_on = false);
/// Adds `drop` metres to the distance fallen. On landing it resets that, and returns the damage.
Harm track_fall(Health& health, double drop, bool grounded, const Contact& contact);
/// Takes the points off and returns true, unless the body is still immune from an earlier hit.
bool try_damage(Health& health, double points);

/// So far below the world that there is no coming back.
bool is_in_abyss(WorldPos feet);
/// The velocity that a melee hit from there gives.
Vec3 knockback(WorldPos from, WorldPos victim);

}  // namespace unmoor
