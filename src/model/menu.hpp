#pragma once

#include <span>
#include <vector>

#include "base/symbol.hpp"
#include "model/inventory.hpp"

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
}  // namespace screen

enum class HelmOrder : u8 { assemble, assemble_as_built, moor, trim, undo, launch };

/// The slots that a screen has besides the player's own, and their rules.
struct MenuLayout {
    /// The side of its crafting grid, up to `Recipe::max_side`; 0 if it has none.
    int grid_side = 0;
    /// The block has slots of its own.
    bool holds_items = false;
    /// Whether a player may put an item into one of the block's slots. Null accepts any item in any slot.
    bool (*accepts)(const Content& content, int slot, ItemId item) = nullptr;
    /// Moves what it can of a stack into the block's slots. Null uses any slot that accepts the item.
    void (*put)(const Content& content, std::span<ItemStack> slots, ItemStack& stack) = nullptr;
};

namespace furnace_slot {
constexpr int input = 0;
constexpr int fuel = 1;
constexpr int output = 2;
constexpr int count = 3;
}  // namespace furnace_slot

bool furnace_accepts(const Content& content, int slot, ItemId item);
/// There must be `furnace_slot::count` slots.
void put_in_furnace(const Content& content, std::span<ItemStack> slots, ItemStack& stack);

inline constexpr MenuLayout inventory_layout{.grid_side = 2};
inline constexpr MenuLayout workbench_layout{.grid_side = 3};
inline constexpr MenuLayout storage_layout{.holds_items = true};
inline constexpr MenuLayout furnace_layout{.holds_items = true, .accepts = furnace_accepts, .put = put_in_furnace};

/// A sign holds this much.
constexpr size_t max_sign_lines = 4;
constexpr size_t max_sign_line_length = 24;
/// Whether a sign can hold the text.
bool fits_sign(std::string_view words);

/// What a client is shown of the block whose screen it has open.
struct MenuView {
    MenuKind kind = screen::inventory;
    /// Tells one opening from the next.
    u32 serial = 0;
    BlockId block{};
    std::vector<ItemStack> slots;
    std::string text;
    /// Of a furnace, from 0 to 1.
    float fuel = 0.0F;
    float progress = 0.0F;
    /// What can be done at a helm.
    std::vector<HelmOrder> orders;
    /// It is not shown until the player asks for it.
    bool quiet = false;
    /// As in the screen's `MenuLayout`. The default is that of the default kind.
    int grid_side = inventory_layout.grid_side;

    bool operator==(const MenuView&) const = default;
    UNMOOR_FIELDS(kind, serial, block, slots, text, fuel, progress, orders, quiet, grid_side)
};

enum class SlotArea : u8 { carried, armour, grid, result, block, outside };

struct SlotClick {
    SlotArea area{};
    u8 index = 0;
    /// The right button: takes half a stack, or puts down one item.
    bool part = false;
    /// With Shift: sends the stack across, or crafts as many as can be.
    bool quick = false;

    UNMOOR_FIELDS(area, index, part, quick)
};

/// Puts items where a block's slots take them. What does not fit stays in `stack`.
void put_in_block(const Content& content, const MenuLayout& layout, std::span<ItemStack> slots, ItemStack& stack);

/// The moves that an open screen allows. A move that it does not allow changes nothing.
class Menu {
public:
    /// `block` are the slots of the block that is open. They count only if the layout holds items.
    Menu(const Content& content, const MenuLayout& layout, Inventory& inventory, std::span<ItemStack> block)
        : content_(content),
          layout_(layout),
          inventory_(inventory),
          block_(layout.holds_items ? block : block.first(0)) {}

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
    bool accepts(const SlotClick& click, ItemId item) const;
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
