#include "systems/trains/rail_devices.hpp"

#include "systems/devices/device.hpp"
#include "systems/trains/bogie_panel.hpp"
#include "world/effects.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// A rail that a car is over looks again after so many ticks, and more seldom while that car sleeps.
constexpr int rail_watch_ticks = 4;
constexpr int sleeping_rail_watch_ticks = 20;
/// Metres beyond its ends that a car counts as over a switch, whose way a bogie chooses before it gets there.
constexpr double switch_lock_margin = 1.0;
/// The place in a switch's memory of the way that it waits to take: 1 for the branch, -1 for the main line, or 0.
constexpr size_t switch_wish = 0;
/// The place in a detector's memory of whether a bogie has passed since its last update.
constexpr size_t detector_tripped = 0;

/// A car on rails whose length covers that rail, give or take `margin` metres.
const Group* car_over_rail(const Site& rail, double margin) {
    const World& world = rail.world;
    const WorldPos place = rail.center();
    for (const VolumeId id : world.group_index.near(WorldBounds{place, place}.grown(2.0 + margin))) {
        const Group& group = world.groups.at(id);
        const auto& car = group.get<RailCar>();
        if (id == rail.volume || !car.is_on_rails()) continue;
        const int axis = axis_of(car.ahead);
        const Vec3 at = group.record.pose.to_grid(place).xyz;
        const GridBounds bounds = bounds_of(group.grid.bounds());
        // In a curve the rails swing out from under the row of its bogies.
        const auto is_in_line = [&](const GuidingBogie& bogie) {
            const Vec3 off = glm::abs(at - contact_of_bogie(bogie.cell).xyz);
            return off[2 - axis] < 1.5 && off.y < 1.5;
        };
        if (at[axis] > bounds.min.xyz[axis] - margin && at[axis] < bounds.max.xyz[axis] + margin &&
            std::ranges::any_of(car.bogies, is_in_line)) {
            return &group;
        }
    }
    return nullptr;
}

void watch_car_from(Device& rail, const Group& car) {
    rail.wake_in(car.record.asleep ? sleeping_rail_watch_ticks : rail_watch_ticks);
}

/// A switch of one block branches to the side that has a rail, if only one has.
void fit_switch_hand(Site& block) {
    if (block.type().has(behaviour::laid_track)) return;
    const auto has_branch = [&](int quarters) {
        const Face side = turned(facing_of(block.content(), block.state()), quarters);
        return is_track(block.beside(side).type());
    };
    if (has_branch(1) != has_branch(3)) block.set("hand", has_branch(1) ? "right" : "left");
}

void update_rail_switch(Device& device) {
    Site block = device.site();
    fit_switch_hand(block);
    double wish = device.memory(switch_wish);
    if (device.is_wired("throw") || device.rose("throw") || device.fell("throw")) {
        wish = device.is_on("throw") ? 1.0 : -1.0;
    }
    if (wish != 0.0 && (wish > 0.0) != (block.property("thrown") == "true")) {
        if (const Group* car = car_over_rail(block, switch_lock_margin)) {
            watch_car_from(device, *car);
        } else if (block.set("thrown", wish > 0.0 ? "true" : "false")) {
            make_block_effect(block, Sound::What::placed);
        }
    }
    const bool is_thrown = block.property("thrown") == "true";
    device.remember(switch_wish, (wish > 0.0) == is_thrown ? 0.0 : wish);
    device.set_output("branch", is_thrown ? 1.0 : 0.0);
}

bool use_rail_switch(Site& block, Actor& player) {
    std::optional<Device> device = Device::at(block);
    if (!device || (*block.world.content)[player.record.inventory.held().item].block != BlockId::air) return false;
    if (device->is_wired("throw")) {
        tell(block.world, player, "This switch is thrown by its wire");
        return true;
    }
    const double wish = device->memory(switch_wish);
    const bool to_branch = wish == 0.0 ? block.property("thrown") != "true" : wish < 0.0;
    device->remember(switch_wish, to_branch ? 1.0 : -1.0);
    device->wake_in(0);
    tell(block.world, player,
         car_over_rail(block, switch_lock_margin) ? "The switch will move when the train is clear of it"
         : to_branch                              ? "The switch is set for the branch"
                                                  : "The switch is set for the main line");
    return true;
}

void update_detector_rail(Device& device) {
    Site block = device.site();
    const Group* car = car_over_rail(block, 0.0);
    const bool was_tripped = device.memory(detector_tripped) > 0.0;
    const bool is_on = was_tripped || (car && device.output("on") > 0.0);
    device.remember(detector_tripped, 0.0);
    device.set_output("on", is_on ? 1.0 : 0.0);
    if (is_on) car ? watch_car_from(device, *car) : device.wake_in(rail_watch_ticks);
    block.set("powered", is_on ? "true" : "false");
}

}  // namespace

void trip_detector_rails(World& world, const GuidingBogie& bogie) {
    // No piece of a detector rail is shorter than a metre.
    const auto passed = static_cast<i64>(std::abs(bogie.speed) * tick_seconds);
    for (i64 back = 0; back <= passed; ++back) {
        const i64 index = bogie.route.current + (bogie.speed > 0.0 ? -back : back);
        if (index < 0 || index >= std::ssize(bogie.route.steps)) return;
        const Site rail(world, bogie.route.steps[index].volume, bogie.route.steps[index].cell);
        if (!rail.type().has(behaviour::detector_rail)) continue;
        if (std::optional<Device> device = Device::at(rail)) {
            device->remember(detector_tripped, 1.0);
            device->wake_in(0);
        }
    }
}

void install_rail_devices(Registry& registry) {
    registry.behaviours[behaviour::rail_switch] = {.neighbour_change = [](Site& block, Face) { wake_device(block); },
                                                   .use = use_rail_switch};
    add_device_kind(registry, behaviour::rail_switch,
                    {.inputs = {{"throw", "Take the branch"}},
                     .outputs = {{"branch", "Set for the branch"}},
                     .update = update_rail_switch});
    add_device_kind(registry, behaviour::detector_rail,
                    {.outputs = {{"on", "A car is on it"}}, .update = update_detector_rail, .powers_neighbours = true});
    registry.behaviours[behaviour::powered_rail] = {.use = open_panel_unless_building};
    add_device_kind(
        registry, behaviour::powered_rail,
        {.inputs = {{"on", "On"}},
         .settings =
             {{.name = "on",
               .title = "On, unless it is wired",
               .type = DeviceSetting::Type::toggle,
               .tooltip = "It pushes a car while it is on, and brakes it while it is off."},
              {.name = "speed", .title = "Speed (m/s)", .standard = 8.0, .least = 0.5, .most = 30.0, .step = 0.5}},
         .update = [](Device& rail) { rail.site().set("powered", rail.value("on") > 0.0 ? "true" : "false"); }});
}

}  // namespace unmoor
