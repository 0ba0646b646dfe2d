#include "model/slot_filter.hpp"

#include "model/crafting.hpp"

namespace unmoor {
namespace {

struct ImpliedTag {
    std::string_view name;
    bool (*covers)(const Content&, ItemId);
};

template <ArmourSlot Slot>
bool is_armour_for(const Content& content, ItemId item) {
    return content[item].armour && content[item].armour->slot == Slot;
}

constexpr std::array<ImpliedTag, 9> implied_tags{{
    {"#fuel", [](const Content& content, ItemId item) { return content[item].fuel > 0; }},
    {"#smeltable", [](const Content& content, ItemId item) { return find_smelting(content, item) != nullptr; }},
    {"#food", [](const Content& content, ItemId item) { return content[item].food.has_value(); }},
    {"#tool", [](const Content& content, ItemId item) { return content[item].tool != Tool::none; }},
    {"#block", [](const Content& content, ItemId item) { return content[item].block != BlockId::air; }},
    {"#head_armour", is_armour_for<ArmourSlot::head>},
    {"#chest_armour", is_armour_for<ArmourSlot::chest>},
    {"#legs_armour", is_armour_for<ArmourSlot::legs>},
    {"#feet_armour", is_armour_for<ArmourSlot::feet>},
}};

bool filter_name_covers(const Content& content, std::string_view name, ItemId item) {
    if (!name.starts_with('#')) return content[item].name == name;
    const auto implied = std::ranges::find(implied_tags, name, &ImpliedTag::name);
    if (implied != implied_tags.end() && implied->covers(content, item)) return true;
    const auto tagged = content.tagged_names().find(name.substr(1));
    return tagged != content.tagged_names().end() && std::ranges::count(tagged->second, content[item].name) > 0;
}

}  // namespace

bool SlotFilter::lets_in(const Content& content, ItemId item) const {
    const auto covers = [&](const std::string& name) { return filter_name_covers(content, name, item); };
    return !is_output && (accepts.empty() || std::ranges::any_of(accepts, covers));
}

bool is_filter_name(const Content& content, std::string_view name) {
    if (!name.starts_with('#')) return content.find_item(name).value_or(ItemId::none) != ItemId::none;
    return std::ranges::count(implied_tags, name, &ImpliedTag::name) > 0 ||
           content.tagged_names().contains(name.substr(1));
}

}  // namespace unmoor
