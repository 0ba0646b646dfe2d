#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

// A flame is a block in the terrain, where it gets light, saving and replication at no cost. Aboard it is kept beside
// the cells, since a block would wake the group and have its hull surveyed again.
namespace unmoor {

// Where fire lives. In the world a flame is a block, which keeps its age in its data; on a group it is a spot of a
// layer beside the blocks, and so is no part of the body. Only this file knows the difference.

/// How readily the block there catches and burns away. Both are 0 unless its volume lets it burn.
struct Fuel {
    int ignite_odds = 0;
    int burn_odds = 0;

    explicit operator bool() const { return burn_odds > 0; }
};
Fuel fuel_in(const Site& site);
bool has_fuel_beside(const Site& spot);
/// Whether a block under a spot gives a flame something to stand on.
bool has_hearth(const Site& spot);
/// Whether the middle of a cell is in a fluid that puts fire out.
bool is_wet(const Site& site);

/// Lights a spot, if it is empty, dry, not burning, and not inside a block of another volume.
bool kindle(const Site& spot, int age = 0);
/// The tick at which a flame is to have its next turn.
u64 next_turn(const Site& spot);
/// Of a spot that burns.
void store_flame(Site spot, Flame flame);
/// Gives a block of fire that has been put there its first turn.
void tend_flame(Site& spot);
void put_out(const Site& spot);
/// The same with a fizz and a puff, as water or a fist does.
void douse(const Site& spot);

/// Puts a flame out if it has neither fuel nor anything to stand on.
void starve(const Site& spot);
void starve_flames_around(World& world, VolumeId id, std::span<const Cell> holes);
/// For cells of a group that are being written.
void smother_flames(World& world, Group& group, const CellBox& box);
/// Blocks in `box` have arrived in `move.to`, and are given the fire that was on them.
void pass_on_flames(World& world, const Relocation& move, const CellBox& box, const Agent& by);

}  // namespace unmoor
