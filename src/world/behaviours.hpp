#pragma once

#include "model/menu.hpp"
#include "sim/blocks/site.hpp"

namespace unmoor {

// The rules of blocks that need time, items or players. Each call runs the callbacks of the block's behaviours, in
// the order that its data lists them. None knows whether its block is in the world or on a group.

/// The cells this near to a block are loaded when it is ticked.
constexpr int behaviour_reach = 6;

bool has_random_tick(const BlockType& type);
/// A quick test of whether a random tick could do anything.
bool is_restless(const Site& site);
/// Whether a later one could do anything, even if nothing near it changes.
bool on_random_tick(Site& site);
bool has_scheduled_tick(const BlockType& type);
void on_scheduled_tick(Site& site);
void on_neighbour_changed(Site& site, Face side);
/// It was put here by a player, a script or a rule.
void on_arrival(Site& site);
bool cares_for_arrival(const BlockType& type);
/// Whether the block took the right click.
bool on_used(Site& site, Player& player);
/// Whether bone meal did anything.
bool on_fertilise(Site& site);
/// Adds to what a block leaves when it goes.
void on_drop(const Site& site, std::vector<ItemStack>& stacks);

int slot_count(const BlockType& type);
/// The screen that a right click on it opens.
std::optional<MenuKind> menu_of(const BlockType& type);

}  // namespace unmoor
