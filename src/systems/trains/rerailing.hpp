#pragma once

#include "world/site.hpp"

// Putting a car on the rails: assembling one that has been built on them, and lifting one back that has left them.
namespace unmoor {

/// Assembles the car that a block of the world belongs to, and tells the player how that went. Returns where the block
/// is then.
std::optional<Site> assemble_car(const Site& block, Actor& player);
/// Whether a bogie of the world stands near enough under a block to be part of one car with it.
bool has_bogie_near(const Site& block);

/// Puts a car that has come to rest on the nearest rails that have room for it, and tells the player how that went.
void rerail_car(World& world, const Actor& player, VolumeId car);
/// Does that if the driver of a car that is off the rails holds the brake key.
void rerail_at_drivers_wish(World& world, const Group& car);

}  // namespace unmoor
