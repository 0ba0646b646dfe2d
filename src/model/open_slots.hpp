#pragma once

#include "model/menu.hpp"

namespace unmoor {

struct SlotRef {
    SlotArea area{};
    u8 index = 0;

    bool operator==(const SlotRef&) const = default;
    UNMOOR_FIELDS(area, index)
};

/// A move that involves more slots than a click does.
struct SlotGesture {
    enum class Kind : u8 {
        /// Two slots exchange their stacks.
        swap,
        /// The carried stack is shared out evenly among the slots. The remainder stays on the pointer.
        spread_evenly,
        spread_singly,
        /// The carried stack is topped up from every slot in reach. It names no slots.
        gather
    };
    static constexpr size_t max_slots = 256;

    Kind kind{};
    std::vector<SlotRef> slots;

    UNMOOR_FIELDS(kind, slots)
};

/// The slots that an open screen reaches.
struct OpenSlots {
    const Content& content;
    const MenuLayout& layout;
    Inventory& inventory;
    std::span<ItemStack> block;

    /// Null for one that the screen does not reach.
    ItemStack* find(SlotRef slot) const;
    /// Whether the slot's filters let the item in.
    bool accepts(SlotRef slot, ItemId item) const;
    /// Makes as much of the move as the screen allows. No item is made or lost.
    void apply(const SlotGesture& gesture) const;
};

}  // namespace unmoor
