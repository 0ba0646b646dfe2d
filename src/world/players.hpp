#pragma once

#include "world/world.hpp"

// Where players are.
namespace unmoor {

/// The player of that name. A new one is put on the ground at the world's spawn, and in creative mode has the starter
/// kit.
Result<Actor*> enroll_player(World& world, const std::string& name);

/// Brings a saved player into memory, offline. One from an older format is given an id.
Actor& restore_player(World& world, ActorRecord record);
/// Puts a player into the world, with the island that they are on, or changes how far they see.
Result<> connect_player(World& world, Actor& player, int view_distance);
void disconnect_player(World& world, Actor& player);
SectionPos section_of(const World& world, const Actor& player);

/// A place in the world, in the frame of a group that is just under it if there is one, so that whoever is put
/// there moves with the deck from the start.
Footing footing_at(World& world, WorldPos feet);
/// For one who comes back: if their place aboard has since been built over or has lost its floor, they are given the
/// nearest that will do.
void find_room_aboard(World& world, Actor& player);

void set_mode(Actor& player, GameMode mode);

/// Whether a cell is within reach, with some slack for a target that has moved since the client aimed.
bool can_reach(const World& world, const Actor& player, VolumeId volume, Cell cell);
/// Shows a player a line. An entity is told nothing.
void tell(World& world, const Actor& player, std::string words);

}  // namespace unmoor
