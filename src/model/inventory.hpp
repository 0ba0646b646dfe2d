#pragma once

#include <array>

#include "base/fields.hpp"
#include "content/content.hpp"

namespace unmoor {

/// Row by row. A smaller grid is the top left corner of this one.
using CraftingGrid = std::array<ItemStack, size_t{Recipe::max_side} * Recipe::max_side>;

/// All that a player has. It includes what an open screen shows, so that no item is ever outside a save.
struct Inventory {
    static constexpr int hotbar_size = 9;
    static constexpr int size = 36;

    /// The first `hotbar_size` slots are the hotbar.
    std::array<ItemStack, size> slots{};
    u8 selected = 0;
    /// By `ArmourSlot`.
    std::array<ItemStack, armour_slot_count> armour{};
    CraftingGrid grid{};
    /// The stack that the mouse pointer carries.
    ItemStack cursor;

    const ItemStack& held() const { return slots[selected]; }
    ItemStack& held() { return slots[selected]; }
    int count(ItemId item) const;
    /// How many more of an item would fit.
    int room_for(const Content& content, ItemId item) const;
    /// Tops up stacks of the item, then fills empty slots. Returns how many did not fit.
    int add(const Content& content, ItemId item, int amount);
    /// Puts a stack of the item in the hand, swapping it into the hotbar if need be. False if there is none.
    bool hold(ItemId item);
    int armour_points(const Content& content) const;

    /// Visits every place that can hold a stack.
    template <class Visit>
    void for_each_stack(Visit visit) {
        for (ItemStack& stack : slots) visit(stack);
        for (ItemStack& stack : armour) visit(stack);
        for (ItemStack& stack : grid) visit(stack);
        visit(cursor);
    }

    bool operator==(const Inventory&) const = default;
    UNMOOR_FIELDS(slots, selected, armour, grid, cursor)
};

}  // namespace unmoor
