#pragma once

#include "sim/blocks/site.hpp"

namespace unmoor {

// The link tool: a click on each of two blocks joins them.

/// Tells the player what has come of it.
Result<> pick_for_link(const Site& site, Player& player, Face face);
/// Forgets what has been picked. Returns a line that says what to do next.
std::string set_link_mode(Player& player, LinkMode mode);
/// Ends those of a volume's joints that whoever is acting may end, and counts them.
int unlink(World& world, std::span<const JointId> joints);

}  // namespace unmoor
