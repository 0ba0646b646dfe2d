#pragma once

#include "server/arguments.hpp"

namespace unmoor {

// What clients are shown of players' outfits and of sails. It follows from other state, so it is worked out for each
// client, and adds nothing to a save or a hash.

/// Adds `Outfits` to the components that a viewer is shown of the world.
void show_outfits(const World& world, const Actor& viewer, std::vector<SavedComponent>& shown);
/// Adds a `SailView` to the components that are shown of a group, if it has sail blocks.
void show_sails(const World& world, const Group& group, std::vector<SavedComponent>& shown);

std::span<const Command> skin_commands();

}  // namespace unmoor
