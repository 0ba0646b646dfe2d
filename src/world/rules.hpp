#pragma once

#include <string>
#include <vector>

#include "base/fields.hpp"
#include "base/result.hpp"

namespace unmoor {

enum class Rule : u8 {
    day_cycle,
    mob_spawning,
    keep_inventory,
    random_tick_speed,
    max_falling_blocks,
    item_lifetime,
    debris_blocks,
    debris_lifetime,
    max_awake_debris,
    gravity,
    paused,
    fire_spread,
    weather_cycle,
    impact_damage,
    falling_builds,
    max_falling_build,
    max_creatures,
    max_awake_groups,
    max_groups_per_player,
    max_claimed_area,
    cheats,
    spawn_protection,
    stray_lifetime
};

struct RuleType {
    std::string_view name;
    i32 standard = 0;
    /// 1 for a rule that is on or off.
    i32 most = 1;
};

/// By `Rule`. `docs/scenes.md` says what each does.
constexpr std::array<RuleType, 23> rule_types{{
    {"day_cycle", 1},
    {"mob_spawning", 1},
    {"keep_inventory", 0},
    {"random_tick_speed", 3, 4096},
    {"max_falling_blocks", 500, 100'000},
    {"item_lifetime", 6000, 1'000'000'000},
    {"debris_blocks", 3, 4096},
    {"debris_lifetime", 1200, 1'000'000'000},
    {"max_awake_debris", 500, 100'000},
    {"gravity", 981, 10'000},
    {"paused", 0},
    {"fire_spread", 1},
    {"weather_cycle", 1},
    {"impact_damage", 1},
    {"falling_builds", 1},
    {"max_falling_build", 4096, 100'000},
    {"max_creatures", 600, 100'000},
    {"max_awake_groups", 2000, 100'000},
    {"max_groups_per_player", 32, 100'000},
    {"max_claimed_area", 16'384, 100'000'000},
    {"cheats", 1},
    {"spawn_protection", 16, 1024},
    {"stray_lifetime", 12'000, 1'000'000'000},
}};

Result<Rule> find_rule(std::string_view name);

/// The rules that have been set in a world. They are saved by name, so a new one needs no new format.
struct WorldRules {
    struct Setting {
        std::string name;
        i32 value = 0;

        UNMOOR_FIELDS(name, value)
    };
    std::vector<Setting> settings;

    i32 operator[](Rule rule) const;
    /// The value is clamped to what the rule allows.
    void set(Rule rule, i32 value);

    UNMOOR_FIELDS(settings)
};

}  // namespace unmoor
