#pragma once

#include "sim/entities/hazards.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// A player or a creature that lives, to whom the same things can be done.
struct Victim {
    /// One of these is null.
    Player* player = nullptr;
    Entity* creature = nullptr;
    WorldBounds bounds;

    Health& health() const { return player ? player->record.health : creature->record.health; }
    const Footing& footing() const { return player ? player->record.footing : creature->record.footing; }
};

/// Those whose boxes overlap a box; the players first.
std::vector<Victim> victims_near(World& world, const WorldBounds& box);
/// Whether it landed. The player who is named in it is credited.
bool hurt(World& world, const Victim& victim, const Harm& harm);
/// Gives it that velocity in its frame, in m/s.
void shove(World& world, const Victim& victim, Vec3 velocity);
void set_alight(World& world, const Victim& victim);

}  // namespace unmoor
