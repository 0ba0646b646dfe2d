#include "content/loader.hpp"
#include "content/titles.hpp"

namespace unmoor {

void ContentLoader::read_item_basics(ItemType& type, Members& members) {
    type.title = read_title(members, type.name);
    type.description = read_description(members);
    type.max_stack = static_cast<u8>(members.integer("max_stack", type.max_stack, 1, 64));
    type.fuel = members.integer("fuel", 0, 0, 1'000'000);
    type.creative_only = members.flag("creative_only");
}

void ContentLoader::read_item(const Entry& entry, Members& members) {
    ItemType& type = content_.items_[raw(*content_.find_item(entry.name))];
    type.name = entry.name;
    type.icon = need_texture(members, "texture");
    type.use = static_cast<ItemUse>(members.choice(
        "use", {"none", "wand", "bucket", "fertilise", "wax", "light", "bow", "hurl", "link", "scripted"}));
    type.projectile = read_projectile_name(members, "projectile");
    if (type.use == ItemUse::hurl && !type.projectile) members.reject("projectile", "is missing");
    type.scripted_attack = members.flag("scripted_attack");
    read_item_behaviour(type, members);
    type.block = read_block_name(members, "places");
    if (type.block != BlockId::air) type.use = ItemUse::place_block;
    type.tool = read_tool(members);
    type.tier = read_tier(members, "tier", Tier::none);
    if ((type.tool == Tool::none) != (type.tier == Tier::none)) members.reject("tier", "and \"tool\" go together");
    type.durability = static_cast<u16>(members.integer("durability", 0, 0, 65'535));
    if (type.durability > 0) type.max_stack = 1;
    read_item_basics(type, members);
    if (type.durability > 0 && type.max_stack > 1) members.reject("max_stack", "must be 1 for an item that wears");
    type.damage = members.number("damage", type.damage, 0, 1000);
    if (members.any("worn_on")) {
        type.armour = {static_cast<ArmourSlot>(members.choice("worn_on", {"head", "chest", "legs", "feet"})),
                       members.integer("armour", 0, 0, 20)};
    }
    if (members.any("hunger")) {
        type.food = {members.integer("hunger", 0, 0, 20), members.number("saturation", 0, 0, 20)};
    }
    type.remainder = read_item_name(members, "remainder");
    if (members.any("holds")) {
        const std::optional<FluidId> fluid = content_.find_fluid(members.string("holds"));
        if (!fluid) members.reject("holds", "must be the name of a fluid");
        type.fluid = fluid.value_or(FluidId::none);
    }
}

ItemStack ContentLoader::read_product(Members& members) const {
    const ItemId item = read_item_name(members, "makes");
    if (item == ItemId::none) members.reject("makes", "is missing");
    return {item, static_cast<u8>(members.integer("count", 1, 1, content_[item].max_stack))};
}

void ContentLoader::read_recipe(const Entry& /*entry*/, Members& members) {
    Recipe& recipe = content_.recipes_.emplace_back(read_product(members));
    const auto add = [&](const Json& written, std::string_view key) {
        if (recipe.from.emplace_back(read_ingredient(&written, members, key)).empty()) {
            members.reject(key, "holds an empty list");
        }
    };
    if (!members.any("rows")) {
        for (const Json& ingredient : members.array("from")) add(ingredient, "from");
        if (recipe.from.empty() || !recipe.fits(Recipe::max_side)) {
            members.reject("from", "must list one to nine ingredients, unless there are \"rows\"");
        }
        return;
    }
    const std::vector<std::string> rows = members.strings("rows");
    const Json::Object& key = members.object("key");
    const auto is_blank = [](std::string_view line) { return trimmed(line).empty(); };
    std::string left;
    std::string right;
    for (const std::string& row : rows) {
        if (row.empty() || row.size() != rows[0].size()) return members.reject("rows", "must be equally long");
        left += row.front();
        right += row.back();
        for (const char letter : row) {
            if (const auto found = key.find(std::string_view(&letter, 1)); found != key.end()) {
                add(found->second, "key");
            } else if (letter == ' ') {
                recipe.from.emplace_back();
            } else {
                members.reject("key", text("lacks \"{}\"", letter));
            }
        }
    }
    if (rows.empty() || rows.size() > Recipe::max_side || rows[0].size() > Recipe::max_side || is_blank(rows.front()) ||
        is_blank(rows.back()) || is_blank(left) || is_blank(right)) {
        return members.reject("rows", "must be a pattern of up to 3 x 3, with no blank edge");
    }
    recipe.width = static_cast<int>(rows[0].size());
}

void ContentLoader::read_smelting(const Entry& /*entry*/, Members& members) {
    Smelting& smelting = content_.smelting_.emplace_back(read_product(members));
    smelting.from = read_ingredient(members.any("from"), members, "from");
    if (smelting.from.empty()) members.reject("from", "is missing");
    smelting.ticks = members.integer("ticks", smelting.ticks, 1, 1'000'000);
}

}  // namespace unmoor
