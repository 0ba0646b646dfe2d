#pragma once

#include "model/placement.hpp"
#include "world/world.hpp"

namespace unmoor {

// What players do with the two buttons, in the world and on groups alike. `hands.hpp` checks reach and time
// first. Each fails with a reason and changes nothing if it cannot be done.

/// An actor has used an item whose use is left to scripts.
struct ItemUsed {
    const Actor& actor;
    ItemId item{};
};

/// An actor has swung an item whose left click is left to scripts: at another actor, at a block, or at nothing.
struct ItemSwung {
    const Actor& actor;
    const Actor* victim = nullptr;
    VolumeId volume{};
    std::optional<Click> click;
};

/// An actor has right-clicked a creature.
struct CreatureUsed {
    const Actor& actor;
    Actor& creature;
    /// The button has been down since an earlier click.
    bool is_repeat = false;
    /// A listener sets it, so that the click does nothing else.
    bool is_taken = false;
};

/// A seated actor has pressed a button.
struct SeatClicked {
    const Actor& actor;
    Cell seat;
    bool is_right = false;
};

/// Outside creative mode the block drops what the held item can harvest, and a tool wears.
Result<> break_block(World& world, Actor& player, VolumeId volume, Cell cell);
/// A right click on a block. The first of these that can be done is: a tool or wax changes the block; it is lit; it is
/// used, unless the player is sneaking; the held block is placed; the held item is used.
Result<> use_block(World& world, Actor& player, VolumeId volume, const Click& click, bool sneaking);
/// A right click at nothing: armour is put on, a bucket is dipped, and a fire charge is thrown.
Result<> use_held(World& world, Actor& player);
Result<> attack(World& world, Actor& player, Actor& victim);

}  // namespace unmoor
