#include "model/shortfall.hpp"

#include <algorithm>

#include "model/stacks.hpp"

namespace unmoor {

std::vector<Shortfall> shortfalls_of(const Recipe& recipe, const Inventory& inventory) {
    // Items are chosen as in `lay_out`, so something is lacking exactly when that fails.
    std::vector<Ingredient> wanted = recipe.from;
    std::erase(wanted, Ingredient());
    std::ranges::stable_sort(wanted, {}, [](const Ingredient& each) { return each.size(); });
    std::map<ItemId, int> used;
    const auto spare = [&](ItemId item) { return inventory.count(item) + count_in(inventory.grid, item) - used[item]; };
    std::vector<Shortfall> lacking;
    for (const Ingredient& ingredient : wanted) {
        if (const ItemId best = *std::ranges::max_element(ingredient, {}, spare); spare(best) > 0) {
            ++used[best];
        } else if (const auto known = std::ranges::find(lacking, ingredient, &Shortfall::ingredient);
                   known != lacking.end()) {
            ++known->count;
        } else {
            lacking.push_back({ingredient, 1});
        }
    }
    return lacking;
}

}  // namespace unmoor
