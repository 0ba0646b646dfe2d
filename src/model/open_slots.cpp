#include "model/open_slots.hpp"

#include "model/stacks.hpp"

namespace unmoor {
namespace {

void swap_slots(const OpenSlots& open, SlotRef first, SlotRef second) {
    ItemStack* const one = open.find(first);
    ItemStack* const other = open.find(second);
    if (!one || !other) return;
    const auto fits = [&](const ItemStack& stack, SlotRef slot) { return !stack || open.accepts(slot, stack.item); };
    if (fits(*one, second) && fits(*other, first)) std::swap(*one, *other);
}

void spread_over_slots(const OpenSlots& open, std::span<const SlotRef> slots, bool is_even) {
    ItemStack& cursor = open.inventory.cursor;
    std::vector<ItemStack*> takers;
    for (const SlotRef slot : slots) {
        ItemStack* const stack = open.find(slot);
        if (stack && room_on(open.content, *stack, cursor) > 0 && open.accepts(slot, cursor.item) &&
            std::ranges::find(takers, stack) == takers.end()) {
            takers.push_back(stack);
        }
    }
    if (takers.empty()) return;
    const int share = is_even ? std::max(1, cursor.count / static_cast<int>(takers.size())) : 1;
    for (ItemStack* const taker : takers) pour(open.content, cursor, *taker, share);
}

/// Full stacks are broken into last.
void gather_from_slots(const OpenSlots& open) {
    ItemStack& cursor = open.inventory.cursor;
    if (!cursor) return;
    const int most = open.content[cursor.item].max_stack;
    for (const bool takes_full : {false, true}) {
        for (const SlotArea area : {SlotArea::block, SlotArea::grid, SlotArea::carried}) {
            for (size_t index = 0; index < SlotGesture::max_slots && cursor.count < most; ++index) {
                ItemStack* const stack = open.find({area, static_cast<u8>(index)});
                if (stack && (takes_full || stack->count < most)) pour(open.content, *stack, cursor);
            }
        }
    }
}

}  // namespace

ItemStack* OpenSlots::find(SlotRef slot) const {
    const auto in = [&](std::span<ItemStack> slots) {
        return slot.index < slots.size() ? &slots[slot.index] : nullptr;
    };
    const int reach = std::max(slot.index % Recipe::max_side, slot.index / Recipe::max_side);
    const bool is_shown =
        std::ranges::any_of(layout.ranges, [&](const SlotRange& range) { return range.covers(slot.area, slot.index); });
    switch (slot.area) {
    case SlotArea::carried: return in(inventory.slots);
    case SlotArea::armour: return in(inventory.armour);
    case SlotArea::grid: return is_shown || reach < layout.grid_side ? in(inventory.grid) : nullptr;
    case SlotArea::block: return is_shown ? in(block) : nullptr;
    default: return nullptr;
    }
}

bool OpenSlots::accepts(SlotRef slot, ItemId item) const {
    const ItemType& type = content[item];
    if (slot.area == SlotArea::armour) return type.armour && raw(type.armour->slot) == slot.index;
    const auto lets_in = [&](const SlotRange& range) {
        return !range.covers(slot.area, slot.index) || range.filter.lets_in(content, item);
    };
    return std::ranges::all_of(layout.ranges, lets_in) && std::ranges::all_of(layout.block_filters, lets_in);
}

void OpenSlots::apply(const SlotGesture& gesture) const {
    switch (gesture.kind) {
    case SlotGesture::Kind::swap:
        if (gesture.slots.size() == 2) swap_slots(*this, gesture.slots[0], gesture.slots[1]);
        break;
    case SlotGesture::Kind::spread_evenly: spread_over_slots(*this, gesture.slots, true); break;
    case SlotGesture::Kind::spread_singly: spread_over_slots(*this, gesture.slots, false); break;
    case SlotGesture::Kind::gather: gather_from_slots(*this); break;
    }
}

}  // namespace unmoor
