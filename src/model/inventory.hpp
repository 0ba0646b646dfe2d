#pragma once

#include "content/content.hpp"

namespace unmoor {

/// What a player carries. The first slots are the hotbar.
struct Inventory {
    static constexpr int hotbar_size = 9;
    static constexpr int size = 36;

    std::array<ItemStack, size> slots{};
    u8 selected = 0;

    const ItemStack& held() const { return slots[selected]; }
    int count(ItemId item) const;
    /// How many more of an item would fit.
    int room_for(const Content& content, ItemId item) const;
    /// Tops up stacks of the item, then fills empty slots. Returns how many did not fit.
    int add(const Content& content, ItemId item, int amount);
    void use_up_held();
    /// Puts a stack of the item in the hand, swapping it into the hotbar if need be. False if there is none.
    bool hold(ItemId item);

    bool operator==(const Inventory&) const = default;
    UNMOOR_FIELDS(slots, selected)
};

}  // namespace unmoor
