#include "content/loader.hpp"

namespace unmoor {
namespace {

constexpr std::string_view name_rule = "may hold only a-z, 0-9, _ and :";

/// Whether a definition gives a key a value other than 0, false, "none" or an empty one.
bool sets_key(const Json::Object& definition, const std::string& key) {
    const auto found = definition.find(key);
    if (found == definition.end()) return false;
    const Json& value = found->second;
    if (const auto* number = value.as<double>()) return *number != 0.0;
    if (const auto* flag = value.as<bool>()) return *flag;
    if (const auto* word = value.as<std::string>()) return !word->empty() && *word != "none";
    const auto* list = value.as<Json::Array>();
    return !list || !list->empty();
}

constexpr double largest_figure = 1e12;

/// Reads the key `figures`, which may set only those that are there already.
void read_figures(BehaviourFigures& figures, Members& members) {
    const Json given = members.object("figures");
    Members numbers(given);
    for (auto& [name, value] : figures) value = numbers.number(name, value, 0.0, largest_figure);
    members.adopt("figures", numbers.finish());
}

}  // namespace

Result<> ContentLoader::declare_vehicle_parts(Members& document) {
    for (const std::string& name : document.strings("vehicle_parts")) {
        if (!document.fault()) break;
        if (!is_content_name(name)) return fail("the name of vehicle part \"{}\" {}", name, name_rule);
        if (name == "none" || std::ranges::count(part_names_, name) > 0) {
            return fail("vehicle part {} is defined twice", name);
        }
        part_names_.push_back(name);
    }
    return document.fault();
}

Result<> ContentLoader::declare_behaviours(Members& document) {
    for (const auto& [name, definition] : document.object("behaviours")) {
        if (!is_content_name(name)) return fail("the name of behaviour \"{}\" {}", name, name_rule);
        if (!content_.behaviour_names_.emplace(Behaviour(name), name).second) {
            return fail("behaviour {} is defined twice", name);
        }
        Members members(definition);
        behaviour_rules_[Behaviour(name)] = {members.strings("properties"), members.strings("keys"),
                                             read_vehicle_part(members)};
        BehaviourFigures& figures = behaviour_rules_[Behaviour(name)].figures;
        for (const auto& [figure, standard] : members.object("figures")) figures[figure] = 0.0;
        read_figures(figures, members);
        if (const Result<> read = members.finish(); !read) return fail("behaviour {}: {}", name, read.error().message);
    }
    return document.fault();
}

PartKind ContentLoader::read_vehicle_part(Members& members) const {
    const std::string name = members.string("vehicle_part", "none");
    if (std::ranges::count(part_names_, name) > 0) return PartKind(name);
    if (name == "none") return {};
    std::string choices = "none";
    for (const std::string& each : part_names_) choices += ", " + each;
    members.reject("vehicle_part", "must be one of " + choices);
    return {};
}

void ContentLoader::apply_behaviour_rules(BlockType& type, const Entry& entry, Members& members) const {
    for (const Behaviour each : type.behaviours) {
        const BehaviourRules& rules = behaviour_rules_.at(each);
        const auto lacks = [&](const std::string& what) {
            members.reject("behaviours", text("holds \"{}\", which needs {}", content_.name_of(each), what));
        };
        for (const std::string& property : rules.properties) {
            if (!type.shape->property(property)) lacks(text("a shape with the property \"{}\"", property));
        }
        if (!std::ranges::all_of(rules.keys, [&](const std::string& key) { return sets_key(entry.definition, key); })) {
            std::string keys;
            for (const std::string& key : rules.keys) keys += text("{}\"{}\"", keys.empty() ? "" : " and ", key);
            lacks(keys);
        }
        if (!type.vehicle_part) type.vehicle_part = rules.vehicle_part;
        type.figures.insert(rules.figures.begin(), rules.figures.end());
    }
    read_figures(type.figures, members);
}

void ContentLoader::read_item_behaviour(ItemType& type, Members& members) const {
    if (members.any("behaviour")) {
        const auto rules = behaviour_rules_.find(Behaviour(members.string("behaviour")));
        if (rules == behaviour_rules_.end()) return members.reject("behaviour", "must be the name of a behaviour");
        type.behaviour = rules->first;
        type.figures = rules->second.figures;
    }
    read_figures(type.figures, members);
}

}  // namespace unmoor
