#include "model/stacks.hpp"

#include <algorithm>
#include <ranges>

namespace unmoor {

ItemStack take(ItemStack& from, int amount) {
    const auto moved = static_cast<u8>(std::clamp<int>(amount, 0, from.count));
    if (moved == 0) return {};
    ItemStack taken = from.with_count(moved);
    from.count -= moved;
    if (!from) from = {};
    return taken;
}

int room_on(const Content& content, const ItemStack& to, const ItemStack& from) {
    if (!from || (to && !to.stacks_with(from))) return 0;
    return std::clamp<int>(content[from.item].max_stack - to.count, 0, from.count);
}

void pour(const Content& content, ItemStack& from, ItemStack& to, int limit) {
    if (const ItemStack moved = take(from, std::min(limit, room_on(content, to, from)))) {
        to = moved.with_count(to.count + moved.count);
    }
}

void pour(const Content& content, ItemStack& from, std::span<ItemStack> to) {
    for (const bool filled : {true, false}) {
        for (ItemStack& slot : to) {
            if (static_cast<bool>(slot) == filled) pour(content, from, slot);
        }
    }
}

int count_in(std::span<const ItemStack> slots, ItemId item) {
    int total = 0;
    for (const ItemStack& stack : slots) total += stack.item == item ? stack.count : 0;
    return total;
}

int take_from(std::span<ItemStack> slots, ItemId item, int amount) {
    int taken = 0;
    for (ItemStack& stack : std::views::reverse(slots)) {
        if (stack.item == item) taken += take(stack, amount - taken).count;
    }
    return taken;
}

void wear_down(const Content& content, ItemStack& stack, int uses) {
    const int durability = content[stack.item].durability;
    if (durability == 0) return;
    if (stack.wear + uses >= durability) {
        stack = {};
    } else {
        stack.wear = static_cast<u16>(stack.wear + uses);
    }
}

}  // namespace unmoor
