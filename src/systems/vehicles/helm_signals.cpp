#include "systems/vehicles/helm_signals.hpp"

#include "systems/devices/arrivals.hpp"
#include "systems/devices/panel.hpp"
#include "systems/vehicles/autopilot.hpp"
#include "systems/vehicles/seat_signals.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/events.hpp"

namespace unmoor {
namespace {

constexpr double highest_helm_signal = 1e4;

/// A component of a group whose helm has been set by wires: what they last said. It is set again only when that
/// changes, so a driver can overrule it meanwhile.
struct HelmSignals {
    static constexpr std::string_view component_name = "helm_signals";

    Cell helm;
    /// Who answers for what it runs into.
    std::string player;
    double throttle = 0.0;
    double steer = 0.0;
    double climb = 0.0;
    std::optional<double> heading;
    std::optional<double> height;

    bool operator==(const HelmSignals&) const = default;
    UNMOOR_TAGGED(1, helm, 2, player, 3, throttle, 4, steer, 5, climb, 6, heading, 7, height)
};

/// Power from the blocks beside it counts only with a wire, so that an older build behaves as it did.
std::optional<double> helm_input(const Device& helm, std::string_view name, double most) {
    return helm.is_wired(name) ? std::optional(std::clamp(helm.input(name), -most, most)) : std::nullopt;
}

/// None if they ask for nothing.
std::optional<HelmSignals> signals_at_helm(const Device& helm) {
    HelmSignals signals{.helm = helm.cell(),
                        .throttle = helm_input(helm, "throttle", 1.0).value_or(0.0),
                        .steer = helm_input(helm, "steer", 1.0).value_or(0.0),
                        .climb = helm_input(helm, "climb", 1.0).value_or(0.0),
                        .heading = helm_input(helm, "heading", max_signal),
                        .height = helm_input(helm, "height", highest_helm_signal)};
    if (signals == HelmSignals{signals.helm} || helm_input(helm, "on", 1.0).value_or(1.0) <= 0.0 ||
        is_passenger_seat(helm.world, helm.volume(), signals.helm)) {
        return std::nullopt;
    }
    const Site site = helm.site();
    if (!site.allows(Access::use)) return std::nullopt;
    signals.player = site.by.player;
    return signals;
}

void release_signalled_helm(World& world, Group& group) {
    group.erase<HelmSignals>();
    if (group.get<HelmSetting>().setter.empty()) set_helm(world, group, {});
}

void follow_helm_wires(Device& helm) {
    World& world = helm.world;
    const Group* seen = std::as_const(world).find_group(helm.volume());
    if (!seen) return;
    const auto* old = seen->find<HelmSignals>();
    const std::optional<HelmSignals> signals = signals_at_helm(helm);
    if (!signals) {
        if (old && old->helm == helm.cell()) release_signalled_helm(world, world.groups.at(helm.volume()));
        return;
    }
    if (old && *old == *signals) return;
    Group& group = world.groups.at(helm.volume());
    group.get<HelmSignals>() = *signals;
    HelmSetting setting{.is_set = true,
                        .controls = {static_cast<float>(signals->throttle), static_cast<float>(signals->steer),
                                     static_cast<float>(signals->climb)}};
    if (signals->heading && signals->steer == 0.0) setting.heading = glm::radians(std::fmod(*signals->heading, 360.0));
    if (signals->climb == 0.0) setting.height = signals->height;
    set_helm(world, group, std::move(setting));
}

void describe_helm_wires(const Device& helm, Form& form) {
    const Group* group = std::as_const(helm.world).find_group(helm.volume());
    const char* line = "Wires can steer it once its build is assembled";
    if (group) {
        line = is_passenger_seat(helm.world, helm.volume(), helm.cell())
                   ? "This seat does not drive, so its inputs do nothing"
               : group->find<HelmSignals>() ? "Its wires have set the helm"
                                            : "No wire asks it to move";
    }
    form.widgets.push_back({.type = WidgetType::label, .id = "status", .text = line, .width = panel_width});
}

void review_signalled_helm(World& world, ForceRequest& request) {
    Group& group = request.group;
    const auto* signals = group.find<HelmSignals>();
    if (!signals) return;
    const PartKind kind = (*world.content)[group.grid.block(signals->helm)].type->vehicle_part;
    if (kind != vehicle_part::helm && kind != vehicle_part::seat) return release_signalled_helm(world, group);
    if (!signals->player.empty() && !group.held && !group.get<Craft>().orders) {
        std::tie(group.holder, group.held_at) = std::pair(signals->player, world.record.tick);
    }
}

}  // namespace

void add_helm_device(Registry& registry, Behaviour behaviour) {
    const auto update = [](Device& helm) {
        report_seat(helm);
        follow_helm_wires(helm);
    };
    add_device_kind(registry, behaviour,
                    {.inputs = {{"throttle", "Throttle, from -1 to 1"},
                                {"steer", "Steer right, from -1 to 1"},
                                {"climb", "Climb, from -1 to 1"},
                                {"heading", "Heading (degrees)"},
                                {"height", "Height (m)"},
                                {"on", "Follow the wires"}},
                     .outputs = seat_outputs(),
                     .update = update,
                     .describe = describe_helm_wires});
    on_device_arrival(registry, behaviour, follow_helm_wires);
}

void install_helm_signals(Registry& registry) {
    registry.add_component<HelmSignals>();
    registry.listen<ForceRequest>(review_signalled_helm);
}

}  // namespace unmoor
