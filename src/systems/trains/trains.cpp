#include "systems/trains/trains.hpp"

#include "systems/trains/bogie_panel.hpp"
#include "systems/trains/cab_gauges.hpp"
#include "systems/trains/cars.hpp"
#include "systems/trains/couplers.hpp"
#include "systems/trains/driving.hpp"
#include "systems/trains/rail_devices.hpp"
#include "systems/trains/track_tool.hpp"

namespace unmoor {
namespace {

/// A car's underside is a little over a metre above the bed of its rails.
constexpr double rail_car_clearance = 1.2;

/// The m/s at which a bogie is at its loudest.
constexpr double loudest_bogie_speed = 20.0;

/// In place of its power, a bogie shows how fast it rolls.
void show_bogie(const World& world, GearQuery& query) {
    const auto& car = query.group.get<RailCar>();
    const auto bogie = std::ranges::find(car.bogies, query.view.cell, &GuidingBogie::cell);
    if (bogie == car.bogies.end()) return;
    const double pace = car.is_on_rails() ? speed_on_rails(world, query.group) / loudest_bogie_speed : 0.0;
    query.view = {.cell = bogie->cell,
                  .steer = static_cast<i8>(std::clamp(std::lround(bogie->swivel * 100.0), -127L, 127L)),
                  .power = static_cast<i8>(std::lround(std::clamp(pace, -1.0, 1.0) * 100.0))};
}

}  // namespace

void install_trains(Registry& registry) {
    registry.add_component<RailCar>();
    registry.get<PartRules>().all.push_back({.kind = vehicle_part::bogie, .moves = true, .bears_vehicle = true});
    registry.listen<GearQuery>(show_bogie);
    registry.listen<GaugesQuery>(read_cab_gauges);
    registry.listen<GroupFacts>([](const World& /*world*/, GroupFacts& facts) {
        if (facts.group.get<RailCar>().is_on_rails()) facts.clearance = rail_car_clearance;
    });
    install_bogie_panels(registry);
    install_train_driving(registry);
    install_couplers(registry);
    install_rail_devices(registry);
    install_track_tool(registry);
}

}  // namespace unmoor
