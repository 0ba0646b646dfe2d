#include "content/loader.hpp"
#include "content/shape_loader.hpp"
#include "content/titles.hpp"

namespace unmoor {
namespace {

constexpr size_t max_states = 65535;
/// Six rows of nine, which is what a screen has room for.
constexpr int max_slots = 54;

/// A block leaves its own item: two for a double slab, and none for the second cell of a door or a bed.
std::vector<Drop> own_drops(const BlockType& type) {
    const auto where = [&](std::string_view property, std::string_view value) {
        std::vector<bool> states(type.shape->states.size());
        for (int state = 0; state < std::ssize(states); ++state) {
            states[state] = type.shape->value(state, property) == value;
        }
        return states;
    };
    if (type.has(behaviour::tall)) return {{.item = type.item, .states = where("half", "lower")}};
    if (type.has(behaviour::bed)) return {{.item = type.item, .states = where("part", "foot")}};
    if (!type.has(behaviour::doubles)) return {{type.item}};
    const Drop pair{.item = type.item, .least = 2, .most = 2, .states = where("type", "double")};
    Drop single{.item = type.item, .states = pair.states};
    single.states.flip();
    return {single, pair};
}

}  // namespace

void ContentLoader::read_block(const Entry& entry, Members& members) {
    const BlockId id = *content_.find_block(entry.name);
    BlockType& type = *(content_.blocks_[raw(id)] = std::make_unique<BlockType>());
    type.name = entry.name;
    type.title = read_title(members, type.name);
    type.description = read_description(members);
    type.material = members.string("material", "");
    type.first_state = static_cast<StateId>(content_.states_.size());
    const auto shape = content_.shapes_.find(members.string("shape", members.any("model") ? "fronted" : "cube"));
    if (shape == content_.shapes_.end()) return members.reject("shape", "is not defined");
    type.shape = &shape->second;
    if (content_.states_.size() + type.shape->states.size() > max_states) {
        return members.reject("shape", text("would make more than {} block states", max_states));
    }

    type.density = static_cast<float>(members.number("density", type.density, 1, 100'000));
    type.friction = static_cast<float>(members.number("friction", type.friction, 0, 2));
    type.digging = {static_cast<float>(members.number("hardness", 1, -1, 10'000)), read_tool(members),
                    read_tier(members, "min_tier", Tier::none), read_tier(members, "best_tier", Tier::gold)};
    if (type.digging.min != Tier::none && type.digging.tool == Tool::none) members.reject("min_tier", "needs a tool");
    if (type.digging.best == Tier::none) members.reject("best_tier", "must be a tier");
    type.resistance = static_cast<float>(members.number("resistance", std::abs(type.digging.hardness), 0, 1e7));
    type.ignite_odds = static_cast<u8>(members.integer("ignite_odds", 0, 0, 255));
    type.burn_odds = static_cast<u8>(members.integer("burn_odds", 0, 0, 255));
    type.full_bright = members.flag("full_bright");
    type.double_sided = members.flag("double_sided");
    type.layer = static_cast<RenderLayer>(members.choice("layer", {"opaque", "cutout", "translucent"}));

    ItemType own{.name = type.name, .use = ItemUse::place_block, .block = id, .icon = read_texture(members, "icon")};
    read_item_basics(own, members);
    if (members.any("item")) {
        type.item = read_item_name(members, "item");
    } else {
        type.item = *content_.find_item(type.name);
        content_.items_[raw(type.item)] = std::move(own);
    }
    read_block_rules(type, members);
    apply_behaviour_rules(type, entry, members);
    read_block_media(type, id, members);
    add_states(type, id, members);
    if (type.has(behaviour::fire) && content_.fire_ == StateId::air) content_.fire_ = type.first_state;
}

void ContentLoader::read_block_rules(BlockType& type, Members& members) const {
    type.behaviours = type.shape->behaviours;
    std::vector<Behaviour> own = read_behaviours(members, content_);
    std::ranges::copy(read_behaviours(members, content_, "callbacks"), std::back_inserter(own));
    for (const Behaviour behaviour : own) {
        if (!type.has(behaviour)) type.behaviours.push_back(behaviour);
    }
    type.replaceable = members.flag("replaceable");
    type.climbable = members.flag("climbable");
    type.pace = static_cast<float>(members.number("pace", 1, 0.01, 1));
    type.drops = read_drops(members, type.shape);
    if (!members.any("drops") && type.item != ItemId::none) type.drops = own_drops(type);
    type.on_wall = read_block_name(members, "on_wall");
    type.soil = read_block_list(members, "soil");
    type.floats = members.flag("floats");
    type.tree = members.string("tree", "");
    type.slots = members.integer("slots", 0, 0, max_slots);
    type.vehicle_part = read_vehicle_part(members);
    type.strength = static_cast<float>(members.number("strength", 1, 0.001, 1e9));
    read_thrust(type, members);
    type.burns_forever = members.flag("burns_forever");
    type.charge = read_charge(members);
    if (type.charge && type.item == ItemId::none) members.reject("explodes", "needs a block that has an item");
    type.shot = read_block_list(members, "shot");
    type.powder = read_item_name(members, "powder");

    const Json changes = members.object("becomes");
    Members becomes(changes);
    for (size_t i = 0; i < change_names.size(); ++i) type.becomes[i] = read_block_name(becomes, change_names[i]);
    // A family's last member may name itself, as the end of a chain.
    std::ranges::replace(type.becomes, *content_.find_block(type.name), BlockId::air);
    members.adopt("becomes", becomes.finish());
}

}  // namespace unmoor
