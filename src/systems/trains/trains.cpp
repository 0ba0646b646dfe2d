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

void show_bogie_swivel(const World& /*world*/, GearQuery& query) {
    const std::vector<GuidingBogie>& bogies = query.group.get<RailCar>().bogies;
    const auto bogie = std::ranges::find(bogies, query.view.cell, &GuidingBogie::cell);
    if (bogie == bogies.end()) return;
    query.view = {.cell = bogie->cell,
                  .steer = static_cast<i8>(std::clamp(std::lround(bogie->swivel * 100.0), -127L, 127L))};
}

}  // namespace

void install_trains(Registry& registry) {
    registry.add_component<RailCar>();
    registry.get<PartRules>().all.push_back({.kind = vehicle_part::bogie, .moves = true, .bears_vehicle = true});
    registry.listen<GearQuery>(show_bogie_swivel);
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
