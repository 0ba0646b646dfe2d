#pragma once

#include "content/content.hpp"
#include "script/binding.hpp"

// An item stack as a script sees it: a plain table, which is a copy.
namespace unmoor::lua {

/// Nil for an empty one.
int give_stack(Call& call, const Content& content, const ItemStack& stack);
int give_stacks(Call& call, const Content& content, std::span<const ItemStack> stacks);

/// From a table or the name of an item. Nil, false and a count of 0 give an empty stack. It must fit one slot.
ItemStack stack_of(const Call& call, const Content& content, const Value& value);

/// Any number of like items.
struct ItemLot {
    /// Its count is 1.
    ItemStack one;
    int amount = 0;
};
/// From a table or the name of an item. `amount`, if it is given, goes before the table's count.
ItemLot lot_of(const Call& call, const Content& content, const Value& value, const Value& amount);
/// Tops up stacks and then fills empty slots. Returns how many did not fit.
int pour_lot(const Content& content, const ItemLot& lot, std::span<ItemStack> slots);

/// A table as it is saved. It throws if any of it cannot be, or if it takes more than `most_bytes`.
std::string saved_bytes_of(const Call& call, const Value& table, size_t most_bytes);

}  // namespace unmoor::lua
