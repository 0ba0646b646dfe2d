#include "model/inventory.hpp"

namespace unmoor {

int Inventory::count(ItemId item) const {
    int total = 0;
    for (const ItemStack& stack : slots) total += stack.item == item ? stack.count : 0;
    return total;
}

int Inventory::room_for(const Content& content, ItemId item) const {
    constexpr int plenty = size * 255;
    return plenty - Inventory(*this).add(content, item, plenty);
}

int Inventory::add(const Content& content, ItemId item, int amount) {
    for (const ItemId wanted : {item, ItemId::none}) {
        for (ItemStack& stack : slots) {
            const int moved = std::min(amount, content[item].max_stack - stack.count);
            if (stack.item != wanted || moved <= 0) continue;
            stack = {item, static_cast<u8>(stack.count + moved)};
            amount -= moved;
        }
    }
    return amount;
}

void Inventory::use_up_held() {
    ItemStack& stack = slots[selected];
    stack = stack.count > 1 ? ItemStack{stack.item, static_cast<u8>(stack.count - 1)} : ItemStack{};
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
