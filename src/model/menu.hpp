#pragma once

#include <span>
#include <vector>

#include "base/symbol.hpp"
#include "model/inventory.hpp"
#include "model/slot_filter.hpp"

namespace unmoor {

/// The screen that a player has open. With no block's, it is the player's own inventory.
using MenuKind = Symbol<struct MenuTag>;

namespace screen {
inline constexpr MenuKind inventory{"inventory"};
inline constexpr MenuKind workbench{"workbench"};
inline constexpr MenuKind storage{"storage"};
inline constexpr MenuKind furnace{"furnace"};
inline constexpr MenuKind sign{"sign"};
inline constexpr MenuKind helm{"helm"};
/// A form that is opened by a call, and not by a block.
inline constexpr MenuKind form{"form"};
}  // namespace screen

enum class HelmOrder : u8 { assemble, assemble_as_built, moor, trim, undo, launch };

enum class SlotArea : u8 { carried, armour, grid, result, block, outside };

/// Slots in a row that have one filter. It may reach past the last slot that there is.
struct SlotRange {
    SlotArea area{};
    int first = 0;
    int count = 0;
    SlotFilter filter;

    bool covers(SlotArea other, int index) const { return other == area && index >= first && index < first + count; }
};

/// The slots that a screen has besides the player's own, and their rules.
struct MenuLayout {
    /// The side of its crafting grid, up to `Recipe::max_side`; 0 if it has none.
    int grid_side = 0;
    /// The block's slots and the screen's own that can be reached, in the order in which a shift-click tries them.
    std::vector<SlotRange> ranges;
    /// The block's own filters, which hold whatever screen shows it.
    std::vector<SlotRange> block_filters;
};

namespace furnace_slot {
constexpr int input = 0;
constexpr int fuel = 1;
constexpr int output = 2;
constexpr int count = 3;
}  // namespace furnace_slot

/// A sign holds this much.
constexpr size_t max_sign_lines = 4;
constexpr size_t max_sign_line_length = 24;
/// Whether a sign can hold the text.
bool fits_sign(std::string_view words);

/// What a client is shown of the screen that it has open, besides the form.
struct MenuView {
    MenuKind kind = screen::inventory;
    /// Tells one opening from the next.
    u32 serial = 0;
    BlockId block{};
    std::vector<ItemStack> slots;
    /// It is not shown until the player asks for it.
    bool quiet = false;
    /// As in the screen's `MenuLayout`. The default is that of the default kind.
    int grid_side = 2;

    bool operator==(const MenuView&) const = default;
    UNMOOR_FIELDS(kind, serial, block, slots, quiet, grid_side)
};

struct SlotClick {
    SlotArea area{};
    u8 index = 0;
    /// The right button: takes half a stack, or puts down one item.
    bool part = false;
    /// With Shift: sends the stack across, or crafts as many as can be.
    bool quick = false;

    UNMOOR_FIELDS(area, index, part, quick)
};

/// Puts items where a block's filters let them in, and then into the slots that no filter covers. What does not fit
/// stays in `stack`.
void put_in_block(const Content& content, std::span<const SlotRange> filters, std::span<ItemStack> slots,
                  ItemStack& stack);

/// The moves that an open screen allows. A move that it does not allow changes nothing.
class Menu {
public:
    /// `block` are the slots of the block that is open.
    Menu(const Content& content, MenuLayout layout, Inventory& inventory, std::span<ItemStack> block)
        : content_(content), layout_(std::move(layout)), inventory_(inventory), block_(block) {}

    void click(const SlotClick& click);
    /// Lays a recipe out in the grid: once more than it is already, or as many times as can be.
    void fill_grid(const Recipe& recipe, bool all);
    /// Empties the grid and the cursor.
    void close();

    /// What the moves so far have put out, for the caller to drop.
    const std::vector<ItemStack>& thrown() const { return thrown_; }
    int crafted() const { return crafted_; }

private:
    ItemStack* find(const SlotClick& click);
    bool accepts(SlotArea area, int index, ItemId item) const;
    /// Moves a stack into the first of the layout's ranges that takes any of it.
    void send_to_ranges(ItemStack& stack);
    void send_across(const SlotClick& click, ItemStack& stack);
    void take_result(bool all);
    void stow(ItemStack& stack);

    const Content& content_;
    MenuLayout layout_;
    Inventory& inventory_;
    std::span<ItemStack> block_;
    std::vector<ItemStack> thrown_;
    int crafted_ = 0;
};

}  // namespace unmoor
