#pragma once

#include <vector>
#include "base/fields.hpp"
#include "model/difficulty.hpp"

namespace unmoor {

/// A setting of a world that `/rule` changes. Each system declares its own in `namespace rule`, and `docs/scenes.md`
/// says what each does.
struct Rule {
    std::string_view name;
    i32 standard = 0;
    /// The greatest value, which is 1 for a rule that is on or off.
    i32 most = 1;
};

namespace rule {
constexpr Rule random_tick_speed{"random_tick_speed", 3, 4096};
constexpr Rule gravity{"gravity", 981, 10'000};
constexpr Rule paused{"paused", 0};
constexpr Rule falling_builds{"falling_builds", 1};
constexpr Rule max_falling_build{"max_falling_build", 4096, 100'000};
constexpr Rule cheats{"cheats", 1};
/// A `Difficulty`.
constexpr Rule difficulty{"difficulty", raw(Difficulty::normal), raw(Difficulty::hard)};
/// The base game's Lua reads these two.
constexpr Rule raids{"raids", 0};
constexpr Rule guidance{"guidance", 0};
}  // namespace rule

/// The rules that have been set in a world. They are saved by name, so those of a system that is left out are kept.
struct WorldRules {
    struct Setting {
        std::string name;
        i32 value = 0;

        UNMOOR_FIELDS(name, value)
    };
    std::vector<Setting> settings;

    i32 operator[](const Rule& rule) const;
    /// The value is clamped to what the rule allows.
    void set(const Rule& rule, i32 value);
    Difficulty difficulty() const { return static_cast<Difficulty>((*this)[rule::difficulty]); }

    UNMOOR_FIELDS(settings)
};

}  // namespace unmoor
