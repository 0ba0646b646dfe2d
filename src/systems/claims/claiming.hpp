#pragma once

#include "systems/claims/state.hpp"
#include "world/world.hpp"

// Making claims, sharing them and giving them up.
namespace unmoor {

Result<> claim_land(World& world, const Actor& player, const CellBox& lines);
Result<> claim_group(World& world, const Actor& player, Group& group);
/// Claims a group for that player, whosever it was and past any limit. With an empty name it becomes nobody's.
void hand_over_group(World& world, Group& group, const std::string& owner);
/// Gives up the moored ship at a cell, or else the land. Like the next, it fails unless there is a claim, and it is the
/// player's or they are an operator.
Result<> give_up_place(World& world, const Actor& player, Cell cell);
Result<> give_up_group(const Actor& player, Group& group);

Result<> set_trust(World& world, const Trust& trust, bool holds);
/// Lets an invited guest share the host's claims, unless the host has since chosen otherwise.
void share_with_guest(World& world, const std::string& host, const std::string& guest, bool is_new);
void set_fighting(World& world, const Actor& player, bool fights);

/// Fails while the player has as many groups as anyone may, or as many are awake as the world allows.
Result<> check_room_to_assemble(const World& world, const Actor& player);
/// For a group that the player has just assembled. It is claimed: for the owner of the mooring or the land that it came
/// from, and otherwise for the player.
void note_assembled(World& world, Actor& player, Group& group);

/// Fails if mooring a group into that box would give its owner more moored ships than they may keep.
Result<> check_mooring(const World& world, const Agent& by, const Group& group, const CellBox& box);
/// For a group that is being moored there. If it is claimed, the box stays its owner's.
void note_moored(World& world, const Group& group, const CellBox& box);

/// Whether that player has as many groups as anyone may. An agent who is an operator is not held to that.
bool is_at_limit(const World& world, const Agent& by, const std::string& owner);
/// Call it before a player builds on a group or joins it to something. A stray or debris then lasts, so it begins to
/// count as theirs, if they have room for it.
Result<> adopt_stray(World& world, const Actor& player, VolumeId id);

}  // namespace unmoor
