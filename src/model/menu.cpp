#include "model/menu.hpp"

#include <algorithm>
#include <ranges>

#include "model/crafting.hpp"
#include "model/open_slots.hpp"
#include "model/stacks.hpp"

namespace unmoor {
namespace {

bool filters_let_in(const Content& content, std::span<const SlotRange> ranges, SlotArea area, int index, ItemId item) {
    return std::ranges::all_of(ranges, [&](const SlotRange& range) {
        return !range.covers(area, index) || range.filter.lets_in(content, item);
    });
}

/// Tops up the stacks that are there before it uses an empty slot. It asks `takes` only about a slot with room.
void pour_into_range(const Content& content, ItemStack& stack, std::span<ItemStack> slots, const SlotRange& range,
                     const std::function<bool(int)>& takes) {
    if (!stack || !range.filter.lets_in(content, stack.item)) return;
    const int end = std::min(range.first + range.count, static_cast<int>(slots.size()));
    for (const bool occupied : {true, false}) {
        for (int slot = range.first; slot < end && stack; ++slot) {
            if (static_cast<bool>(slots[slot]) == occupied && room_on(content, slots[slot], stack) > 0 && takes(slot)) {
                pour(content, stack, slots[slot]);
            }
        }
    }
}

}  // namespace

bool fits_sign(std::string_view words) {
    const std::vector<std::string_view> lines = split(words, '\n');
    return lines.size() <= max_sign_lines && std::ranges::all_of(lines, [](std::string_view line) {
               return decode_utf8(line).size() <= max_sign_line_length &&
                      std::ranges::none_of(line, [](u8 byte) { return byte < ' ' || byte == 0x7f; });
           });
}

void put_in_block(const Content& content, std::span<const SlotRange> filters, std::span<ItemStack> slots,
                  ItemStack& stack) {
    const auto takes = [&](int slot) { return filters_let_in(content, filters, SlotArea::block, slot, stack.item); };
    for (const SlotRange& range : filters) pour_into_range(content, stack, slots, range, takes);
    pour_into_range(content, stack, slots, {SlotArea::block, 0, static_cast<int>(slots.size())}, takes);
}

void Menu::click(const SlotClick& click) {
    ItemStack& cursor = inventory_.cursor;
    if (click.area == SlotArea::result) return take_result(click.quick);
    if (click.area == SlotArea::outside && cursor) thrown_.push_back(take(cursor, click.part ? 1 : cursor.count));
    ItemStack* slot = find(click);
    if (!slot) return;
    if (click.quick) {
        send_across(click, *slot);
    } else if (!cursor) {
        cursor = take(*slot, click.part ? (slot->count + 1) / 2 : slot->count);
    } else if (!accepts(click.area, click.index, cursor.item)) {
        pour(content_, *slot, cursor);
    } else if (room_on(content_, *slot, cursor) > 0) {
        pour(content_, cursor, *slot, click.part ? 1 : cursor.count);
    } else {
        std::swap(cursor, *slot);
    }
}

ItemStack* Menu::find(const SlotClick& click) {
    return OpenSlots{content_, layout_, inventory_, block_}.find({click.area, click.index});
}

bool Menu::accepts(SlotArea area, int index, ItemId item) const {
    return OpenSlots{content_, layout_, inventory_, block_}.accepts({area, static_cast<u8>(index)}, item);
}

void Menu::send_to_ranges(ItemStack& stack) {
    const int before = stack.count;
    for (const SlotRange& range : layout_.ranges) {
        pour_into_range(content_, stack, range.area == SlotArea::block ? block_ : std::span<ItemStack>(inventory_.grid),
                        range, [&](int slot) { return accepts(range.area, slot, stack.item); });
        if (stack.count != before) return;
    }
}

void Menu::send_across(const SlotClick& click, ItemStack& stack) {
    const std::span<ItemStack> carried(inventory_.slots);
    const std::optional<Armour>& armour = content_[stack.item].armour;
    if (click.area != SlotArea::carried) {
        pour(content_, stack, carried);
    } else if (!layout_.ranges.empty()) {
        send_to_ranges(stack);
    } else if (armour && !inventory_.armour[raw(armour->slot)]) {
        pour(content_, stack, inventory_.armour[raw(armour->slot)], 1);
    } else {
        pour(content_, stack,
             click.index < Inventory::hotbar_size ? carried.subspan(Inventory::hotbar_size)
                                                  : carried.first(Inventory::hotbar_size));
    }
}

void Menu::take_result(bool all) {
    const Recipe* recipe = match_recipe(content_, inventory_.grid);
    if (!recipe || !recipe->fits(layout_.grid_side)) return;
    do {
        ItemStack made = recipe->makes;
        const int room = all ? inventory_.room_for(content_, made.item) : room_on(content_, inventory_.cursor, made);
        if (room < made.count) return;
        crafted_ += made.count;
        pour(content_, made, all ? std::span<ItemStack>(inventory_.slots) : std::span(&inventory_.cursor, 1));
        for (ItemStack& slot : inventory_.grid) {
            const ItemId left_over = content_[take(slot, 1).item].remainder;
            if (ItemStack rest{left_over, 1}; left_over != ItemId::none) stow(rest);
        }
    } while (all && match_recipe(content_, inventory_.grid) == recipe);
}

void Menu::fill_grid(const Recipe& recipe, bool all) {
    const std::optional<CraftingGrid> layout = lay_out(recipe, inventory_, layout_.grid_side);
    if (!layout) return;
    int sets = 1;
    if (match_recipe(content_, inventory_.grid) == &recipe) {
        sets += std::ranges::max(inventory_.grid, {}, &ItemStack::count).count;
    }
    // Everything is pooled first, so that a full inventory cannot get in the way.
    std::vector<ItemStack> pool(inventory_.slots.begin(), inventory_.slots.end());
    pool.insert(pool.end(), inventory_.grid.begin(), inventory_.grid.end());
    if (all) sets = 255;
    for (const ItemStack& wanted : *layout) {
        if (!wanted) continue;
        sets = std::min(
            {sets, int{content_[wanted.item].max_stack}, count_in(pool, wanted.item) / count_in(*layout, wanted.item)});
    }
    inventory_.grid = {};
    for (size_t slot = 0; slot < layout->size(); ++slot) {
        ItemStack& laid = inventory_.grid[slot];
        for (ItemStack& from : pool | std::views::reverse) {
            if (from.item == (*layout)[slot].item) pour(content_, from, laid, sets - laid.count);
        }
    }
    std::copy_n(pool.begin(), Inventory::size, inventory_.slots.begin());
    for (ItemStack& rest : std::span(pool).subspan(Inventory::size)) stow(rest);
}

void Menu::close() {
    for (ItemStack& stack : inventory_.grid) stow(stack);
    stow(inventory_.cursor);
}

void Menu::stow(ItemStack& stack) {
    pour(content_, stack, inventory_.slots);
    if (stack) thrown_.push_back(std::exchange(stack, {}));
}

}  // namespace unmoor
