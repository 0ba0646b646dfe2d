#include "sim/rules.hpp"

#include <algorithm>

namespace unmoor {

Result<Rule> find_rule(std::string_view name) {
    std::string known;
    for (size_t i = 0; i < rule_types.size(); ++i) {
        if (rule_types[i].name == name) return static_cast<Rule>(i);
        known += text("{}{}", i == 0 ? "" : ", ", rule_types[i].name);
    }
    return fail("there is no rule \"{}\"; there are {}", name, known);
}

i32 WorldRules::operator[](Rule rule) const {
    const RuleType& type = rule_types[raw(rule)];
    const auto found = std::ranges::find(settings, type.name, &Setting::name);
    return found == settings.end() ? type.standard : std::clamp(found->value, 0, type.most);
}

void WorldRules::set(Rule rule, i32 value) {
    const RuleType& type = rule_types[raw(rule)];
    std::erase_if(settings, [&](const Setting& setting) { return setting.name == type.name; });
    settings.push_back({std::string(type.name), std::clamp(value, 0, type.most)});
}

}  // namespace unmoor
