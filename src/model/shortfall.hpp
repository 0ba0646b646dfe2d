#pragma once

#include "model/inventory.hpp"

namespace unmoor {

struct Shortfall {
    /// Any of these items would do.
    Ingredient ingredient;
    int count = 0;
};

/// What a player lacks to make a recipe once, beyond what they carry or have in the grid.
std::vector<Shortfall> shortfalls_of(const Recipe& recipe, const Inventory& inventory);

}  // namespace unmoor
