#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/fields.hpp"
#include "content/behaviour.hpp"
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
    /// Each point takes 4% off the damage.
    int points = 0;
};

struct ItemType {
    std::string name;
    /// What players read, in English.
    std::string title;
    std::string description;
    ItemUse use = ItemUse::none;
    /// The block that it places.
    BlockId block{};
    /// A flat picture. Without one, it is drawn as its block.
    std::optional<TextureId> icon;
    u8 max_stack = 64;
    Tool tool = Tool::none;
    Tier tier = Tier::none;
    /// The number of uses that it lasts, or 0 for an item that does not wear.
    u16 durability = 0;
    /// The damage of a strike with it, in health points.
    double damage = 1.0;
    std::optional<Armour> armour;
    std::optional<Food> food;
    /// The ticks that it burns for in a furnace.
    int fuel = 0;
    /// What is left of it once it is eaten, burnt, poured or crafted with.
    ItemId remainder{};
    /// What a bucket holds.
    FluidId fluid{};
    /// The projectile that it becomes. It is shot from a bow, unless the item has a `use` of its own.
    std::optional<EntityKind> projectile;
    /// True if survival mode has no way to get it.
    bool creative_only = false;
    /// A left click with it is left to scripts, and neither digs nor strikes.
    bool scripted_attack = false;
    /// Names what systems do with it, if anything.
    Behaviour behaviour;
    BehaviourFigures figures;
};

/// What scripts have put on one stack.
struct StackData {
    static constexpr size_t max_title_bytes = 200;
    static constexpr size_t max_description_bytes = 2000;
    static constexpr size_t max_table_bytes = 16384;

    /// Unless it is empty, each takes the place of the item's.
    std::string title;
    std::string description;
    /// A scripts' table as it is saved. Clients are not sent it.
    std::string table;

    bool operator==(const StackData&) const = default;
};

/// A number of one item. An empty stack always equals the default one.
struct ItemStack {
    ItemId item = ItemId::none;
    u8 count = 0;
    /// The number of uses so far.
    u16 wear = 0;
    /// Null for none. Copies of the stack share it.
    std::shared_ptr<const StackData> data;

    explicit operator bool() const { return count > 0; }
    /// Whether the two differ in nothing but their counts.
    bool stacks_with(const ItemStack& other) const {
        return item == other.item && wear == other.wear &&
               (data == other.data || (data && other.data && *data == *other.data));
    }
    bool operator==(const ItemStack& other) const { return count == other.count && stacks_with(other); }
    /// `number` is at least 1.
    ItemStack with_count(int number) const { return {item, static_cast<u8>(number), wear, data}; }
    void set_data(StackData own) {
        data = own == StackData() ? nullptr : std::make_shared<const StackData>(std::move(own));
    }
    /// Empty unless the stack has its own.
    std::string_view own_title() const { return data ? data->title : std::string_view(); }
    std::string_view own_description() const { return data ? data->description : std::string_view(); }

    /// The two functions below add `data`.
    UNMOOR_FIELDS(item, count, wear)
};

void encode(ByteWriter& out, const ItemStack& stack);
void decode(ByteReader& in, ItemStack& stack);

/// One entry in the list of what a block or a creature drops.
struct Drop {
    ItemId item{};
    int least = 1;
    int most = 1;
    double chance = 1.0;
    /// If any entry names the tool that was used, only those entries count.
    Tool tool = Tool::none;
    /// The states of the block that the entry applies to, counted from the block's first. Empty for all.
    std::vector<bool> states;
};

/// Any one of these items will do. Empty for a gap in a pattern.
using Ingredient = std::vector<ItemId>;

struct Recipe {
    static constexpr int max_side = 3;

    ItemStack makes;
    /// Row by row, if it has a pattern.
    std::vector<Ingredient> from;
    /// The width of the pattern, or 0 for a shapeless recipe.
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
