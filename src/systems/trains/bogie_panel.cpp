#include "systems/trains/bogie_panel.hpp"

#include "systems/devices/panel.hpp"
#include "systems/trains/cars.hpp"
#include "systems/trains/driving.hpp"
#include "systems/trains/rerailing.hpp"

namespace unmoor {
namespace {

/// A component of the registry: what a right click on a seat does apart from trains.
struct UsualSeatUse {
    bool (*use)(Site&, Actor&) = nullptr;
};

bool use_seat_of_car(Site& seat, Actor& player) {
    const auto use = seat.world.registry.get<UsualSeatUse>().use;
    if (use && use(seat, player)) return true;
    const bool is_building = seat.content()[player.record.inventory.held().item].block != BlockId::air;
    if (seat.volume != VolumeId::world || is_building || !has_bogie_near(seat)) return false;
    if (std::optional<Site> aboard = assemble_car(seat, player); aboard && use) use(*aboard, player);
    return true;
}

void update_bogie(Device& bogie) {
    const Group* group = std::as_const(bogie.world).find_group(bogie.volume());
    const bool is_on_rails = group && group->get<RailCar>().is_on_rails();
    double speed = 0.0;
    if (is_on_rails) {
        const bool is_reversed = facing_of(*bogie.world.content, bogie.site().state()) != group->get<RailCar>().ahead;
        speed = speed_on_rails(bogie.world, *group) * (is_reversed ? -1.0 : 1.0);
    }
    bogie.set_output("speed", std::round(speed * 100.0) / 100.0);
    bogie.set_output("on_rails", is_on_rails ? 1.0 : 0.0);
    bogie.wake_on_motion();
    // Its memory has what each setting last came to, so that only a change wakes the car.
    for (size_t place = 0; const DeviceSetting& setting : bogie.kind().settings) {
        const bool has_input = place_of_name(bogie.kind().inputs, setting.name).has_value();
        const double value = has_input ? bogie.value(setting.name) : bogie.setting(setting.name);
        if (group && value != bogie.memory(place)) bogie.world.space.wake(group->body);
        bogie.remember(place++, value);
    }
}

void describe_bogie(const Device& bogie, Form& form) {
    const Group* group = std::as_const(bogie.world).find_group(bogie.volume());
    const auto add_line = [&](std::string words) {
        form.widgets.push_back(
            {.type = WidgetType::label, .text = std::move(words), .width = panel_width, .size = TextSize::small});
    };
    if (!group) {
        add_line("Build a car on it that touches nothing else.");
        form.widgets.push_back(
            {.type = WidgetType::button, .id = "assemble", .text = "Assemble the car", .closes = true});
    } else if (!group->get<RailCar>().is_on_rails()) {
        add_line(why_off_the_rails(group->get<RailCar>()));
        form.widgets.push_back(
            {.type = WidgetType::button, .id = "rerail", .text = "Put it on the rails", .closes = true});
    } else {
        const auto& train = group->get<TrainReadings>();
        add_line(text("Cars in its train: {}, of {:.1f} t", train.cars, train.mass / 1000.0));
        if (train.is_hand_braked) add_line("The brake of a bogie is on");
        if (train.power_share < 0.5) add_line("Its motors are short of power");
    }
}

void answer_bogie(Device& bogie, Actor& player, const Widget& widget, bool is_press) {
    const Site block(bogie.world, bogie.volume(), bogie.cell(), player.agent());
    if (!is_press) return;
    if (block.volume == VolumeId::world) {
        if (widget.id == "assemble") assemble_car(block, player);
    } else if (widget.id == "rerail") {
        rerail_car(bogie.world, player, block.volume);
    }
}

}  // namespace

bool open_panel_unless_building(Site& block, Actor& player) {
    return block.content()[player.record.inventory.held().item].block == BlockId::air && open_panel(block, player);
}

void install_bogie_panels(Registry& registry) {
    using Type = DeviceSetting::Type;
    DeviceKind kind{.inputs = {{"brake", "Brake"}},
                    .outputs = {{"speed", "Speed (m/s)"}, {"on_rails", "On the rails"}},
                    .settings = {{.name = "brake",
                                  .title = "Brake, unless it is wired",
                                  .type = Type::toggle,
                                  .tooltip = "It holds the whole train."}},
                    .update = update_bogie,
                    .describe = describe_bogie,
                    .answer = answer_bogie};
    registry.behaviours[behaviour::bogie] = {.use = open_panel_unless_building, .marks_vehicle = true};
    registry.behaviours[behaviour::motor_bogie] = registry.behaviours[behaviour::bogie];
    add_device_kind(registry, behaviour::bogie, kind);
    kind.inputs = {{"throttle", "Throttle (-1 to 1)"}, {"brake", "Brake"}, {"top_speed", "Top speed (m/s)"}};
    kind.settings.insert(
        kind.settings.begin(),
        {{.name = "throttle",
          .title = "Throttle, unless it is wired",
          .least = -1.0,
          .step = 0.05,
          .tooltip = "The share of the top speed at which it runs, the way of its arrow."},
         {.name = "top_speed",
          .title = "Top speed (m/s)",
          .standard = usual_top_speed,
          .least = 0.5,
          .most = 40.0,
          .step = 0.5},
         {.name = "parks", .title = "Brakes by itself when it is not driven", .type = Type::toggle, .standard = 1.0}});
    add_device_kind(registry, behaviour::motor_bogie, std::move(kind));
    registry.get<UsualSeatUse>().use = std::exchange(registry.behaviours[Behaviour("seat")].use, use_seat_of_car);
}

}  // namespace unmoor
