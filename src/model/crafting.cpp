#include "model/crafting.hpp"

#include <algorithm>
#include <numeric>

#include "model/stacks.hpp"

namespace unmoor {

namespace {

constexpr int full_side = Recipe::max_side;

bool accepts(const Ingredient& wanted, const ItemStack& stack) {
    return stack ? std::ranges::find(wanted, stack.item) != wanted.end() : wanted.empty();
}

bool matches_at(const Recipe& recipe, const CraftingGrid& grid, int left, int top, bool mirrored) {
    for (int slot = 0; slot < std::ssize(grid); ++slot) {
        const int x = slot % full_side - left;
        const int y = slot / full_side - top;
        const bool inside = x >= 0 && x < recipe.width && y >= 0 && y < recipe.height();
        const bool fits =
            inside ? accepts(recipe.from[y * recipe.width + (mirrored ? recipe.width - 1 - x : x)], grid[slot])
                   : !grid[slot];
        if (!fits) return false;
    }
    return true;
}

bool matches_pattern(const Recipe& recipe, const CraftingGrid& grid) {
    for (int top = 0; top + recipe.height() <= full_side; ++top) {
        for (int left = 0; left + recipe.width <= full_side; ++left) {
            if (matches_at(recipe, grid, left, top, false) || matches_at(recipe, grid, left, top, true)) return true;
        }
    }
    return false;
}

/// Whether the ingredients can be paired with the stacks, one to one. `reached` has a bit for each set of stacks
/// that the first ingredients can use up.
bool matches_loosely(const Recipe& recipe, std::span<const ItemStack> stacks) {
    if (recipe.from.size() != stacks.size()) return false;
    std::vector<bool> reached(size_t{1} << stacks.size());
    reached[0] = true;
    for (size_t used = 0; used + 1 < reached.size(); ++used) {
        for (size_t i = 0; reached[used] && i < stacks.size(); ++i) {
            const size_t bit = size_t{1} << i;
            if ((used & bit) == 0 && accepts(recipe.from[std::popcount(used)], stacks[i])) reached[used | bit] = true;
        }
    }
    return reached.back();
}

}  // namespace

const Recipe* match_recipe(const Content& content, const CraftingGrid& grid) {
    std::vector<ItemStack> stacks(grid.begin(), grid.end());
    std::erase(stacks, ItemStack());
    if (stacks.empty()) return nullptr;
    for (const Recipe& recipe : content.recipes()) {
        if (recipe.width > 0 ? matches_pattern(recipe, grid) : matches_loosely(recipe, stacks)) return &recipe;
    }
    return nullptr;
}

std::optional<CraftingGrid> lay_out(const Recipe& recipe, const Inventory& inventory, int side) {
    if (!recipe.fits(side)) return std::nullopt;
    // The most particular ingredients choose first, and each takes what there is most of.
    std::vector<int> order(recipe.from.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int i) { return recipe.from[i].size(); });
    const int width = recipe.width > 0 ? recipe.width : side;
    CraftingGrid layout{};
    const auto spare = [&](ItemId item) {
        return inventory.count(item) + count_in(inventory.grid, item) - count_in(layout, item);
    };
    for (const int i : order) {
        if (recipe.from[i].empty()) continue;
        const ItemId best = *std::ranges::max_element(recipe.from[i], {}, spare);
        if (spare(best) <= 0) return std::nullopt;
        layout[i / width * full_side + i % width] = {best, 1};
    }
    return layout;
}

const Smelting* find_smelting(const Content& content, ItemId item) {
    for (const Smelting& recipe : content.smelting()) {
        if (accepts(recipe.from, {item, 1})) return &recipe;
    }
    return nullptr;
}

}  // namespace unmoor
