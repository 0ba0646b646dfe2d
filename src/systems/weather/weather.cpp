#include "systems/weather/weather.hpp"

#include "systems/weather/settling.hpp"
#include "world/groups.hpp"

namespace unmoor {
namespace {

constexpr double shelter_height = 0.5;

void advance_weather(World& world) {
    auto& state = world.get<WeatherState>();
    Random random(keyed(world.random_key(), fnv1a("weather")));
    const bool clear = state.weather == Weather::clear;
    if (state.ticks_left == 0) {
        state.ticks_left = clear ? random.between(weather_rules.least_clear, weather_rules.most_clear)
                                 : random.between(weather_rules.least_wet, weather_rules.most_wet);
    }
    if (--state.ticks_left > 0) return;
    set_weather(world, !clear                                     ? Weather::clear
                       : random.chance(weather_rules.storm_share) ? Weather::storm
                                                                  : Weather::rain);
}

void tick_weather(World& world) {
    if (world.record.rules[rule::weather_cycle] != 0) advance_weather(world);
    if (weather_of(world) != Weather::clear) settle_precipitation(world);
}

}  // namespace

void set_weather(World& world, Weather weather, u32 ticks) {
    if (!world.registry.has_system("weather")) return;
    auto& state = world.get<WeatherState>();
    std::tie(state.weather, state.ticks_left) = std::pair(weather, ticks);
}

BiomeWeather skies_at(const World& world, WorldPos at) {
    const Cell cell = cell_of(at);
    const Column* column = world.columns.find(column_of(containing<Sections>(cell)));
    return column ? world.generator->skies_of(column->biome_at(Column::line_of(cell))) : BiomeWeather();
}

std::optional<Cover> cover_over(const World& world, WorldPos bottom) {
    const WorldBounds shaft{bottom, {bottom.xyz.x, std::max<double>(bottom.xyz.y, world_limits.max.y), bottom.xyz.z}};
    const std::vector<NamedVolume> volumes = volumes_near(world, shaft);
    const std::optional<Cover> found = cover_over(world.terrain, std::span(volumes).subspan(1), bottom);

    // Of the sections that are not loaded, only the summary is known.
    Cell top = cell_of(bottom);
    const Column* column = world.columns.find(column_of(containing<Sections>(top)));
    if (!column) return found;
    top.y = column->height[Column::line_of(top)] - 1;
    const bool unseen = world_limits.contains(top) && !world.terrain.find(containing<Sections>(top));
    if (unseen && top.y + 1 > (found ? found->height : bottom.xyz.y)) return Cover{VolumeId::world, top, top.y + 1.0};
    return found;
}

bool is_raining_at(const World& world, WorldPos at) {
    if (weather_of(world) == Weather::clear || skies_at(world, at).precipitation != Precipitation::rain) {
        return false;
    }
    const std::optional<Cover> cover = cover_over(world, at);
    return !cover || cover->height <= at.xyz.y + shelter_height;
}

Vec3 wind_of(const World& world) {
    if (const std::optional<Vec3>& held = world.get<WeatherState>().held_wind) return *held;
    const auto tick = static_cast<double>(world.record.tick);
    const double prevailing = Random(keyed(world.record.settings.seed, fnv1a("wind"))).unit() * 2.0 * std::numbers::pi;
    const Look way{prevailing + 0.6 * std::sin(tick / 3000.0) + 0.2 * std::sin(tick / 977.0)};
    return way.direction() * weather_rules.wind[raw(weather_of(world))];
}

void install_weather(Registry& registry) {
    registry.rules.push_back(rule::weather_cycle);
    registry.add_component<WeatherState>();
    registry.every_tick(Phase::begin, "tick_weather", tick_weather);
}

}  // namespace unmoor
