#include "content/loader.hpp"
#include "content/shape_loader.hpp"
#include "content/texture_recipe.hpp"

namespace unmoor {

std::optional<TextureId> ContentLoader::read_texture(Members& members, std::string_view key) {
    return members.any(key) ? std::optional(need_texture(members, key)) : std::nullopt;
}

TextureId ContentLoader::need_texture(Members& members, std::string_view key) {
    const std::string recipe = members.string(key);
    const auto [known, added] = texture_ids_.emplace(recipe, static_cast<TextureId>(content_.textures_.size()));
    if (!added) return known->second;
    glm::vec3 colour(0.0F);
    if (const Bitmap* picture = read_picture(recipe, known->second, members, key)) {
        colour = picture->mean_colour();
    } else if (const auto fault = picture_faults_.find(recipe.substr(0, recipe.rfind(".png")) + ".png");
               fault != picture_faults_.end()) {
        members.reject(key, "is wrong: " + fault->second);
    } else if (const auto parsed = TextureRecipe::parse(recipe, content_.sprites_)) {
        colour = parsed->colours[0];
    } else {
        members.reject(
            key,
            recipe.find(".png") != std::string::npos
                ? text(R"(is "{}", which no mod has; "demo:a.png" would be textures/a.png in the mod demo)", recipe)
                : "is wrong: " + parsed.error().message);
    }
    const glm::uvec3 rgb(colour * glm::vec3(31, 63, 31) + 0.5F);
    content_.texture_colours_.push_back(static_cast<u16>(rgb.r << 11U | rgb.g << 5U | rgb.b));
    if (content_.textures_.size() == max_textures) {
        members.reject(key, text("is over the limit of {} textures", max_textures));
    }
    content_.textures_.push_back(recipe);
    return known->second;
}

Light ContentLoader::read_light(Members& members, Light fallback) {
    const Json* value = members.any("light");
    if (!value) return fallback;
    const Json::Array channels = value->as<Json::Array>() ? *value->as<Json::Array>() : Json::Array(3, *value);
    std::vector<int> levels;
    for (const Json& channel : channels) {
        const auto* level = channel.as<double>();
        if (level && *level >= 0 && *level <= Light::max_level) levels.push_back(static_cast<int>(*level));
    }
    if (levels.size() == 3 && channels.size() == 3) return Light::of(0, levels[0], levels[1], levels[2]);
    members.reject("light", "must be a level from 0 to 15, or three: red, green and blue");
    return {};
}

ItemId ContentLoader::read_item_name(Members& members, std::string_view key) const {
    const std::string name = members.string(key, "none");
    const std::optional<ItemId> item = content_.find_item(name);
    if (!item && name != "none" && !is_removed_item(name)) {
        members.reject(key, text("is \"{}\", which is no item", name));
    }
    return item.value_or(ItemId::none);
}

BlockId ContentLoader::read_block_name(Members& members, std::string_view key) const {
    const std::string name = members.string(key, "air");
    const std::optional<BlockId> block = content_.find_block(name);
    if (!block && !book_.was_removed(name)) members.reject(key, text("is \"{}\", which is no block", name));
    return block.value_or(BlockId::air);
}

std::vector<std::string> ContentLoader::names_in(const Json* value, Members& members, std::string_view key) const {
    std::vector<std::string> names;
    if (!value) return names;
    for (const Json& each : value->as<Json::Array>() ? *value->as<Json::Array>() : Json::Array{*value}) {
        const auto* name = each.as<std::string>();
        if (!name) {
            members.reject(key, "must be a name, a \"#tag\", or a list of them");
        } else if (!name->starts_with('#')) {
            names.push_back(*name);
        } else if (const auto tag = tags_.find(name->substr(1)); tag != tags_.end()) {
            names.insert(names.end(), tag->second.begin(), tag->second.end());
        } else {
            members.reject(key, text("holds \"{}\", a tag that nothing has", *name));
        }
    }
    return names;
}

Ingredient ContentLoader::read_ingredient(const Json* value, Members& members, std::string_view key) const {
    Ingredient items;
    for (const std::string& name : names_in(value, members, key)) {
        if (is_removed_item(name)) continue;
        const std::optional<ItemId> item = content_.find_item(name);
        if (!item) members.reject(key, text("holds \"{}\", which is no item", name));
        items.push_back(item.value_or(ItemId::none));
    }
    return items;
}

std::vector<BlockId> ContentLoader::read_block_list(Members& members, std::string_view key) const {
    std::vector<BlockId> blocks;
    for (const std::string& name : names_in(members.any(key), members, key)) {
        const std::optional<BlockId> block = content_.find_block(name);
        if (!block && book_.was_removed(name)) continue;
        if (!block) members.reject(key, text("holds \"{}\", which is no block", name));
        blocks.push_back(block.value_or(BlockId::air));
    }
    return blocks;
}

std::vector<Drop> ContentLoader::read_drops(Members& members, const Shape* shape) const {
    std::vector<Drop> drops;
    for (const Json& line : members.array("drops")) {
        const Json written = line.as<std::string>() ? Json(Json::Object{{"item", line}}) : line;
        Members fields(written);
        if (is_removed_item(fields.string("item", ""))) continue;
        Drop& drop = drops.emplace_back(read_item_name(fields, "item"));
        if (drop.item == ItemId::none) fields.reject("item", "is missing");
        drop.least = fields.integer("count", 1, 0, 64);
        drop.most = fields.integer("up_to", drop.least, drop.least, 64);
        drop.chance = fields.number("chance", 1.0, 0.0, 1.0);
        drop.tool = read_tool(fields);
        if (shape && fields.any("when")) drop.states = read_states(fields, "when", *shape);
        members.adopt("drops", fields.finish());
    }
    return drops;
}

Tool ContentLoader::read_tool(Members& members) {
    return static_cast<Tool>(members.choice("tool", {"none", "pickaxe", "axe", "shovel", "sword", "hoe", "shears"}));
}

Tier ContentLoader::read_tier(Members& members, std::string_view key, Tier fallback) {
    if (!members.any(key)) return fallback;
    return static_cast<Tier>(members.choice(key, {"none", "wood", "stone", "iron", "diamond", "gold"}));
}

std::optional<Charge> ContentLoader::read_charge(Members& members) {
    if (!members.any("explodes")) return std::nullopt;
    const Json written = members.object("explodes");
    Members fields(written);
    const Charge charge{fields.number("radius", Charge().radius, 0.5, Charge::max_radius),
                        fields.integer("fuse", Charge().fuse, 1, 72'000), fields.flag("fiery")};
    members.adopt("explodes", fields.finish());
    return charge;
}

std::optional<EntityKind> ContentLoader::read_projectile_name(Members& members, std::string_view key) const {
    if (!members.any(key)) return std::nullopt;
    const std::string name = members.string(key);
    if (book_.find("projectiles", name)) return content_.find_entity_kind(name);
    members.reject(key, text("is \"{}\", which is no projectile", name));
    return std::nullopt;
}

}  // namespace unmoor
