#include "world/rules.hpp"

namespace unmoor {

i32 WorldRules::operator[](const Rule& rule) const {
    const auto found = std::ranges::find(settings, rule.name, &Setting::name);
    return found == settings.end() ? rule.standard : std::clamp(found->value, 0, rule.most);
}

void WorldRules::set(const Rule& rule, i32 value) {
    std::erase_if(settings, [&](const Setting& setting) { return setting.name == rule.name; });
    settings.push_back({std::string(rule.name), std::clamp(value, 0, rule.most)});
}

}  // namespace unmoor
