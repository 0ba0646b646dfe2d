#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "content/ids.hpp"

namespace unmoor {

enum class Tool : u8 { none, pickaxe, axe, shovel, sword, hoe, shears };
/// In order of speed.
enum class Tier : u8 { none, wood, stone, iron, diamond, gold };
enum class ArmourSlot : u8 { head, chest, legs, feet };
constexpr int armour_slot_count = 4;

/// What a right click with an item does, besides eating and wearing it.
enum class ItemUse : u8 { none, wand, bucket, fertilise, wax, light, bow, hurl, link, scripted, place_block };

struct Food {
    int hunger = 0;
    double saturation = 0.0;
};

struct Armour {
    ArmourSlot slot{};
    /// Each takes 4% off the damage.
    int points = 0;
};

struct ItemType {
    std::string name;
    ItemUse use = ItemUse::none;
    /// The block that it places.
    BlockId block{};
    /// A flat picture. Without one, it is drawn as its block.
    std::optional<TextureId> icon;
    u8 max_stack = 64;
    Tool tool = Tool::none;
    Tier tier = Tier::none;
    /// The uses that it lasts. 0 for an item that does not wear.
    u16 durability = 0;
    /// Health points that a blow with it takes.
    double damage = 1.0;
    std::optional<Armour> armour;
    std::optional<Food> food;
    /// The ticks that it burns for in a furnace.
    int fuel = 0;
    /// What is left of it once it is eaten, burnt, poured or crafted with.
    ItemId remainder{};
    /// What a bucket holds.
    FluidId fluid{};
    /// What it flies as: from a bow, unless it has a use of its own.
    std::optional<EntityKind> projectile;
    /// Survival mode has no way to get it.
    bool creative_only = false;
};

/// An empty stack is always the default one.
struct ItemStack {
    ItemId item = ItemId::none;
    u8 count = 0;
    /// The uses that it has had.
    u16 wear = 0;

    explicit operator bool() const { return count > 0; }
    bool operator==(const ItemStack&) const = default;
    UNMOOR_FIELDS(item, count, wear)
};

/// One line of what a block or a creature leaves behind.
struct Drop {
    ItemId item{};
    int least = 1;
    int most = 1;
    double chance = 1.0;
    /// If any line names the tool that was used, only those lines count.
    Tool tool = Tool::none;
    /// The states of the block that it holds for, counted from its first. Empty for all.
    std::vector<bool> states;
};

/// Any one of these items will do. Empty for a gap in a pattern.
using Ingredient = std::vector<ItemId>;

struct Recipe {
    static constexpr int max_side = 3;

    ItemStack makes;
    /// Row by row, if it has a pattern.
    std::vector<Ingredient> from;
    /// Of the pattern; 0 for a shapeless recipe.
    int width = 0;

    int height() const { return static_cast<int>(from.size()) / width; }
    bool fits(int side) const {
        return width == 0 ? std::ssize(from) <= side * side : std::max(width, height()) <= side;
    }
};

struct Smelting {
    ItemStack makes;
    Ingredient from;
    int ticks = 200;
};

}  // namespace unmoor
