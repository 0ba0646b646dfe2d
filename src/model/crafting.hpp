#pragma once

#include <optional>

#include "model/inventory.hpp"

namespace unmoor {

/// The recipe that a grid is laid out for, or null. A pattern may lie anywhere in the grid, and mirrored.
const Recipe* match_recipe(const Content& content, const CraftingGrid& grid);

/// Returns a grid of that side with one of each item that a recipe takes, chosen from those that the player carries or
/// has in the grid. Returns nothing if an item is lacking.
std::optional<CraftingGrid> lay_out(const Recipe& recipe, const Inventory& inventory, int side);

/// Null if the item does not smelt.
const Smelting* find_smelting(const Content& content, ItemId item);

}  // namespace unmoor
