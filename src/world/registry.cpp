#include "world/registry.hpp"

#include <atomic>
#include "base/text.hpp"
#include "world/group_kinds.hpp"

namespace unmoor {

const ZoneSite& Registry::zone_named(const char* name) {
    static std::mutex mutex;
    static std::map<std::string_view, ZoneSite> sites;
    const std::scoped_lock lock(mutex);
    return sites.try_emplace(name, ZoneSite{name, "", __FILE__, __LINE__}).first->second;
}

Result<Rule> Registry::find_rule(std::string_view name) const {
    std::string known;
    for (const Rule& each : rules) {
        if (each.name == name) return each;
        known += text("{}{}", known.empty() ? "" : ", ", each.name);
    }
    return fail("there is no rule \"{}\"; there are {}", name, known);
}

Registry make_registry(std::span<const System> systems) {
    Registry registry;
    registry.rules = {rule::random_tick_speed, rule::gravity, rule::paused,     rule::falling_builds,
                      rule::max_falling_build, rule::cheats,  rule::difficulty, rule::raids,
                      rule::guidance};
    registry.group_kinds = core_group_kinds();
    for (const System& system : systems) {
        registry.systems.push_back(system.name);
        system.install(registry);
    }
    return registry;
}

}  // namespace unmoor
