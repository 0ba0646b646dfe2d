#pragma once

#include "sim/world.hpp"

// Where players are.
namespace unmoor {

/// The player of that name. A new one is put on the ground at the world's spawn, and in creative mode has the starter
/// kit.
Result<Player*> enroll_player(World& world, const std::string& name);

/// The feet.
WorldPos position_of(const World& world, const Player& player);
SectionPos section_of(const World& world, const Player& player);

/// Puts a player somewhere, whatever the client thinks. The frame exists.
void place_player(World& world, Player& player, const Footing& footing);

/// A place in the world, in the frame of a group that is just under it if there is one, so that whoever is put
/// there moves with the deck from the start.
Footing footing_at(const World& world, WorldPos feet);
/// For one who comes back: if their place aboard has since been built over or has lost its floor, they are given the
/// nearest that will do.
void find_room_aboard(World& world, Player& player);

void set_mode(World& world, Player& player, GameMode mode);

/// Whether a cell is within reach, with some slack for a target that has moved since the client aimed.
bool can_reach(const World& world, const Player& player, VolumeId volume, Cell cell);
/// Shows the player a line.
void tell(World& world, const Player& player, std::string words);

}  // namespace unmoor
