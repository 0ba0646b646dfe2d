#pragma once

#include "model/cover.hpp"
#include "world/world.hpp"

namespace unmoor {

// One weather holds for the whole world. The biome says what falls in it.

namespace rule {
constexpr Rule weather_cycle{"weather_cycle", 1};
}  // namespace rule

/// m/s.
constexpr double max_wind = 100.0;

/// A component of the world.
struct WeatherState {
    static constexpr std::string_view component_name = "weather";

    Weather weather = Weather::clear;
    /// The ticks that it is still to last; 0 if that has yet to be drawn.
    u32 ticks_left = 0;
    /// The wind that a script holds, in m/s.
    std::optional<Vec3> held_wind;

    bool is_plausible() const {
        return raw(weather) < weather_names.size() && glm::length(held_wind.value_or(Vec3(0.0))) <= max_wind;
    }

    UNMOOR_TAGGED(1, weather, 2, ticks_left, 3, held_wind)
};

/// Lengths of spells are in ticks.
struct WeatherRules {
    int least_clear = 12'000;
    int most_clear = 72'000;
    int least_wet = 4'800;
    int most_wet = 14'400;
    /// Of the wet spells.
    double storm_share = 1.0 / 3.0;
    /// m/s, by `Weather`.
    std::array<double, 3> wind{9.0, 11.0, 15.0};
};
constexpr WeatherRules weather_rules;

/// It is always clear in a world that runs without this system.
inline Weather weather_of(const World& world) {
    return world.get<WeatherState>().weather;
}

/// Without a length, it lasts as long as it would by itself.
void set_weather(World& world, Weather weather, u32 ticks = 0);
/// The velocity of the air in m/s, which is the same everywhere. Unless it is held, it is level and veers over some
/// minutes.
Vec3 wind_of(const World& world);
/// Those of the biome there, if it is loaded.
BiomeWeather skies_at(const World& world, WorldPos at);
/// What stops rain that would come down to that point: in the world, or on a group.
std::optional<Cover> cover_over(const World& world, WorldPos bottom);
/// False in snow, and under a top that is more than half a block higher.
bool is_raining_at(const World& world, WorldPos at);

void install_weather(Registry& registry);

}  // namespace unmoor
