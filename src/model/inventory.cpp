#include "model/inventory.hpp"
#include "model/stacks.hpp"

namespace unmoor {

int Inventory::count(ItemId item) const {
    return count_in(slots, item);
}

int Inventory::room_for(const Content& content, ItemId item) const {
    constexpr int plenty = size * 255;
    return plenty - Inventory(*this).add(content, item, plenty);
}

int Inventory::add(const Content& content, ItemId item, int amount) {
    while (amount > 0) {
        ItemStack stack{item, static_cast<u8>(std::min(amount, 255))};
        amount -= stack.count;
        pour(content, stack, slots);
        if (stack) return amount + stack.count;
    }
    return 0;
}

int Inventory::armour_points(const Content& content) const {
    int points = 0;
    for (const ItemStack& piece : armour) points += content[piece.item].armour.value_or(Armour()).points;
    return points;
}

bool Inventory::hold(ItemId item) {
    if (held().item == item) return true;
    const auto slot = std::ranges::find(slots, item, &ItemStack::item) - slots.begin();
    if (slot == size) return false;
    if (slot < hotbar_size) {
        selected = static_cast<u8>(slot);
    } else {
        std::swap(slots[slot], slots[selected]);
    }
    return true;
}

}  // namespace unmoor
