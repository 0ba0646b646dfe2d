#include "systems/circuits/circuits.hpp"

#include "systems/devices/device.hpp"

namespace unmoor {
namespace {

constexpr int button_ticks = 20;

void report_powered(Device& device) {
    device.set_output("on", device.site().property("powered") == "true" ? 1.0 : 0.0);
}

bool pull_lever(Site& lever, Actor& /*player*/) {
    lever.set("powered", lever.property("powered") == "true" ? "false" : "true");
    wake_device(lever);
    return true;
}

bool press_button(Site& button, Actor& /*player*/) {
    if (!button.set("powered", "true")) return true;
    button.schedule(button_ticks);
    wake_device(button);
    return true;
}

void release_button(Site& button) {
    button.set("powered", "false");
    wake_device(button);
}

}  // namespace

void install_circuits(Registry& registry) {
    registry.behaviours[Behaviour("lever")] = {.use = pull_lever};
    registry.behaviours[Behaviour("button")] = {.scheduled_tick = release_button, .use = press_button};
    for (const Behaviour name : {Behaviour("lever"), Behaviour("button")}) {
        add_device_kind(registry, name,
                        {.outputs = {{"on", "On"}}, .update = report_powered, .powers_neighbours = true});
    }
}

}  // namespace unmoor
