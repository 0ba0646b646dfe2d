#pragma once

#include "model/placement.hpp"
#include "world/world.hpp"

// What an actor does with their hands, with all the rules: reach, claims, and the time that things take. A session
// calls these for a player's messages, and a driver can for a creature. What cannot be done is simply not done.
namespace unmoor {

/// A component of an actor.
struct Hands {
    struct Digging {
        VolumeId volume{};
        Cell cell;
        u64 since = 0;
    };
    std::optional<Digging> digging;
    /// Their last digging failed only for want of time, which lag can cause.
    bool was_hasty = false;
    /// The ticks at which they began to eat, and to draw a bow or a spear.
    std::optional<u64> eating_since;
    std::optional<u64> drawing_since;
    /// The last tick in which they swung an item that has a left click of its own.
    std::optional<u64> swung_at;
    /// The last tick in which a creature took their right click.
    std::optional<u64> used_creature_at;
    /// The last ticks in which they clicked from a seat, with the left button and with the right.
    std::array<std::optional<u64>, 2> seat_clicked_at;
    /// They are not told of a refusal again before this tick.
    u64 quiet_until = 0;
};

/// Whether their arm is seen to swing.
bool is_swinging(const World& world, const Actor& actor);

/// The cell may be one that has lately passed to another volume, as a client that is a little behind would name it.
void begin_digging(World& world, Actor& actor, VolumeId volume, Cell cell);
/// Breaks the block, if they have been at it for long enough. Half the time will do, since the two messages of a client
/// may have been delayed unequally.
Result<> finish_digging(World& world, Actor& actor, VolumeId volume, Cell cell);

/// A right click on a block.
Result<> click_block(World& world, Actor& actor, VolumeId volume, const Click& click, bool sneaking);
/// A right click on a creature. Returns whether that is the end of the click: the creature took it, or it was refused.
bool click_creature(World& world, Actor& actor, ActorId creature, bool is_repeat);
/// A button that a seated actor or a gunner has pressed, at most once a tick. Scripts are told of it. The left one
/// fires their guns, and a driver's right one uses what they look at.
void click_from_seat(World& world, Actor& actor, bool is_right);
/// A blow at a flame, which puts it out.
void beat_flame(World& world, Actor& actor, VolumeId volume, Cell cell);
/// Makes a melee attack on an entity.
Result<> strike_entity(World& world, Actor& actor, ActorId victim);
/// A left click with an item that has its own: at a creature, or else at a block, or at nothing.
Result<> swing_held(World& world, Actor& actor, ActorId creature, VolumeId volume, std::optional<Click> click);

void begin_eating(const World& world, Actor& actor);
/// Eats if at least half of `eating_ticks` has passed since `begin_eating`, which allows for lag.
void finish_eating(World& world, Actor& actor);

void begin_drawing(const World& world, Actor& actor);
Result<> let_fly(World& world, Actor& actor);

}  // namespace unmoor
