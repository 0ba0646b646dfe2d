#include "systems/weather/sea.hpp"

#include "systems/weather/exposure.hpp"
#include "systems/weather/weather.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/sea_query.hpp"

namespace unmoor {
namespace {

struct SeaRules {
    /// By how much the roughness rises and falls from one knot to the next: a storm's sea builds in 40 s, and takes
    /// twice that to die.
    double rising = 0.05;
    double falling = 0.025;
    /// The roughness is a whole number of these, so that rounding in the wind does not keep it changing.
    double step = 1.0 / 64.0;
    u64 charting_ticks = 20;
};
constexpr SeaRules sea_rules;

/// Waves begin above the wind of clear weather. Under a clear sky they begin only above that of a storm.
double roughness_raised_by(Vec3 wind, Weather weather) {
    const double fair = weather_rules.wind[raw(Weather::clear)];
    const double storm = weather_rules.wind[raw(Weather::storm)];
    const double share = (std::hypot(wind.x, wind.z) - (weather == Weather::clear ? storm : fair)) / (storm - fair);
    return std::clamp(std::round(share / sea_rules.step) * sea_rules.step, 0.0, max_roughness);
}

/// Keeps the present between the second knot and the third, and settles the fourth.
void advance_sea_state(World& world) {
    const Vec3 wind = wind_of(world);
    const double wanted = roughness_raised_by(wind, weather_of(world));
    auto& state = world.get<SeaState>();
    auto& knots = state.knots;
    if (std::ranges::all_of(knots, [&](double knot) { return knot == wanted; })) {
        if (wanted == 0.0) state = {};
        return;
    }
    if (std::ranges::max(knots) == 0.0) state.heading = std::atan2(wind.z, wind.x);
    const double last = knots.back();
    std::shift_left(knots.begin(), knots.end(), 1);
    knots.back() = std::clamp(wanted, last - sea_rules.falling, last + sea_rules.rising);
    state.since = world.record.tick - SeaState::ticks_per_knot;
}

void tick_sea(World& world) {
    auto& exposure = world.get<ExposureMap>();
    if (world.record.tick % SeaState::ticks_per_knot == 0) advance_sea_state(world);
    for (const SeaSquare square : ease_breakwaters(world)) exposure.forget_around(square);
    for (const Actor& player : world.online_players()) {
        const bool is_due = (world.record.tick + raw(player.record.id)) % sea_rules.charting_ticks == 0;
        if (is_due && !world.options.lockstep) exposure.chart_ahead(world, position_of(world, player));
    }
}

void answer_exposure(const World& world, ExposureQuery& query) {
    // A world that has yet to tick has no map to remember in.
    const auto* map = world.components.find<ExposureMap>();
    query.exposure = map ? map->at(world, query.x, query.z) : ExposureMap().at(world, query.x, query.z);
}

}  // namespace

Bytes exposure_around(const World& world, WorldPos place) {
    const auto* map = world.components.find<ExposureMap>();
    return map ? map->grid_around(world, place) : Bytes();
}

void install_sea(Registry& registry) {
    registry.add_component<SeaState>();
    registry.add_component<Breakwaters>();
    registry.every_tick(Phase::begin, "tick_sea", tick_sea);
    registry.listen<ExposureQuery>(answer_exposure);
    registry.listen<CellsChanged>([](World& world, CellsChanged& event) {
        if (event.volume == VolumeId::world) review_breakwaters(world, event.box);
    });
    registry.listen<SectionLoaded>(
        [](World& world, SectionLoaded& event) { review_breakwaters(world, cells_of(event.pos)); });
}

}  // namespace unmoor
