#include "systems/devices/panel.hpp"
#include "systems/hulls/pouring.hpp"
#include "systems/hulls/pump.hpp"
#include "systems/mills/mills.hpp"
#include "systems/power/power.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

constexpr Behaviour pump_behaviour{"pump"};
/// Under the rule `fuel` a pump is worked by hand while a player, or a creature with a mind, is within so many metres.
constexpr double pump_hand_reach = 6.0;
/// One that is on and has nothing to lift looks again this often.
constexpr int dry_pump_ticks = 20;
/// Nominal microseconds for a tick of its work.
constexpr double pump_upkeep = 2.0;

namespace pump_memory {
/// The share of a stroke that it has made.
constexpr size_t stroke = 0;
/// It was started by hand, and has been left to run on power.
constexpr size_t is_left_running = 1;
/// Its handle is down because it runs on power.
constexpr size_t is_driven = 2;
}  // namespace pump_memory

/// The lowest cell under its spout that is not yet full. None if there is no room, or it is another player's.
std::optional<Site> pump_outlet(const Site& pump) {
    std::optional<Site> outlet;
    const Site spout = pump.beside(facing_of(pump.content(), pump.state()));
    const Volume& volume = *pump.find_volume();
    for (int depth = 0; depth <= pump_pipe_length; ++depth) {
        const Site place = spout.at(spout.cell - offset_of(volume.up()) * depth);
        if (!place.knows(1) || pump.content()[place.state()].collides()) break;
        if (pump.content()[place.value().fluid.id()].is_source()) {
            // What is full up to the spout would run over.
            if (depth == 1) return std::nullopt;
            break;
        }
        outlet.emplace(place);
    }
    if (!outlet || pump.is_kept_from(outlet->cell) || !outlet->allows(Access::build)) return std::nullopt;
    return outlet;
}

/// Empty if it can make a stroke.
std::string_view trouble_with_pump(const Device& pump) {
    const Site site = pump.site();
    if (!find_pump_intake(site)) return "It has nothing to lift, beside it or within 16 blocks under it";
    return pump.setting("pours") > 0.0 && !pump_outlet(site) ? "There is no room under its spout" : "";
}

void make_powered_stroke(Device& pump) {
    const Site site = pump.site();
    const std::optional<Site> outlet = pump.setting("pours") > 0.0 ? pump_outlet(site) : std::optional<Site>();
    const auto [fluid, volume] = lift_pump_stroke(site);
    pump.set_output("lifted", pump.output("lifted") + volume);
    // What has no walls to hold it runs overboard, as does the last of a hold that makes no whole m³.
    if (outlet && volume >= 1.0) std::ignore = pour_fluid(*outlet, fluid);
}

/// Returns the share of its speed that it has power for, or none if it can make no stroke.
std::optional<double> drive_pump(Device& pump) {
    pump.spend(pump_upkeep);
    // Within a stroke it does not look, since a pond takes a moment to fill the hole that the last one left.
    if (pump.memory(pump_memory::is_driven) <= 0.0 && !trouble_with_pump(pump).empty()) return std::nullopt;
    const double share = draw_power_or_stall(pump.site(), pump.figure("watts"));
    const double stroke = std::clamp(pump.memory(pump_memory::stroke), 0.0, 1.0) + share / pump_stroke_ticks;
    const bool is_made = stroke > 1.0 - 1e-9;
    pump.remember(pump_memory::stroke, is_made ? stroke - 1.0 : stroke);
    if (!is_made) return share;
    if (!trouble_with_pump(pump).empty()) return std::nullopt;
    make_powered_stroke(pump);
    return share;
}

void update_pump(Device& pump) {
    const Site site = pump.site();
    const bool is_on = pump.value("on") > 0.0;
    const bool is_left = pump.memory(pump_memory::is_left_running) > 0.0 && site.property("running") == "true";
    const std::optional<double> worked = is_on || is_left ? drive_pump(pump) : std::nullopt;
    const double share = worked.value_or(0.0);
    if (is_on || share > 0.0) pump.wake_in(worked ? 1 : dry_pump_ticks);
    const bool runs = share > 0.0;
    pump.set_output("flow", std::round(share / (pump_stroke_ticks * tick_seconds) * 100.0) / 100.0);
    pump.remember(pump_memory::is_left_running, is_left && runs && !is_on ? 1.0 : 0.0);
    const bool was_driven = is_left || pump.memory(pump_memory::is_driven) > 0.0;
    pump.remember(pump_memory::is_driven, runs ? 1.0 : 0.0);
    if (runs || was_driven) pump.site().set("running", runs ? "true" : "false");
}

bool is_pump_switched_on(const Site& site) {
    const std::optional<Device> pump = Device::find(site);
    return pump && pump->value("on") > 0.0;
}

void work_pump_by_hand(Site& site) {
    if (site.property("running") != "true") return;
    std::optional<Device> pump = Device::find(site);
    if (pump && pump->memory(pump_memory::is_driven) > 0.0) return;
    const WorldPos at = site.center();
    const auto is_hand = [&](const Actor* actor) {
        const bool can_work = actor->is_player() || !(*site.world.content)[actor->record.kind].mind.empty();
        return can_work && actor->active() && glm::length(position_of(site.world, *actor) - at) <= pump_hand_reach;
    };
    if (!needs_power(site.world) ||
        std::ranges::any_of(living_near(site.world, WorldBounds{at, at}.grown(pump_hand_reach)), is_hand)) {
        run_pump(site);
    } else if (std::optional<Device> left = Device::at(site)) {
        left->remember(pump_memory::is_left_running, 1.0);
        left->wake_in(0);
    }
}

}  // namespace

void install_powered_pumps(Registry& registry) {
    using Type = DeviceSetting::Type;
    registry.behaviours[pump_behaviour] = {.scheduled_tick = work_pump_by_hand, .use = [](Site& site, Actor& player) {
                                               return is_pump_switched_on(site) ? open_panel(site, player)
                                                                                : switch_pump(site, player);
                                           }};
    DeviceKind kind{
        .inputs = {{"on", "On"}},
        .outputs = {{"flow", "Flow (m³/s)"}, {"lifted", "Lifted on power (m³)"}},
        .settings = {{.name = "on", .title = "Runs whenever there is something to lift", .type = Type::toggle},
                     {.name = "pours", .title = "Fills what is under its spout", .type = Type::toggle}},
        .update = update_pump};
    kind.describe = [](const Device& pump, Form& form) {
        const bool runs = pump.memory(pump_memory::is_driven) > 0.0;
        form.widgets.push_back({.type = WidgetType::label,
                                .id = "status",
                                .text = runs ? "It is running" : std::string(trouble_with_pump(pump)),
                                .width = panel_width,
                                .size = TextSize::small});
    };
    add_device_kind(registry, pump_behaviour, std::move(kind));
}

}  // namespace unmoor
