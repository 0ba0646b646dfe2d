#include "systems/machines/winch_signals.hpp"

#include "systems/machines/joint_devices.hpp"
#include "systems/machines/machines.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// A winch slows near its length to this many times the rest of the way in a second, but to no less than so many m/s.
/// It stops within so many metres.
constexpr double winch_approach = 4.0;
constexpr double winch_crawl = 0.1;
constexpr double winch_tolerance = 0.01;
/// Nominal microseconds.
constexpr double winch_hooking_cost = 200.0;

/// The length that it is to reel to, if it has one.
std::optional<double> length_for_winch(const Device& winch) {
    const bool is_on = winch.is_wired("on") ? winch.is_on("on") : winch.value("on") > 0.0 || winch.is_wired("target");
    if (is_on && (!has_drive_wires(winch) || winch.is_wired("target"))) return winch.value("target");
    return !is_on && winch.setting("idle") > 0.0 ? std::optional(winch.setting("idle")) : std::nullopt;
}

Result<> toggle_hook(const Site& winch) {
    const std::optional<JointRecord> rope = joint_at(winch, JointRole::winch);
    if (!rope) return hook_load(winch);
    remove_joint(winch.world, rope->id);
    return {};
}

void update_winch(Device& winch) {
    const Site block = winch.site();
    if (winch.rose("hook")) {
        winch.spend(winch_hooking_cost);
        std::ignore = toggle_hook(block);
    }
    std::optional<JointRecord> rope = joint_at(block, JointRole::winch);
    if (!rope || rope->settings.kind != physics::JointKind::rope) {
        for (const Port& port : winch.kind().outputs) winch.set_output(port.name, 0.0);
        return;
    }
    // A rope from an old world keeps its pull until the panel sets another.
    if (const double share = winch.setting("force") / 100.0; share < 1.0 || winch.memory(joint_memory::own) != 0.0) {
        rope->settings.torque = share * block.type().strength;
        winch.remember(joint_memory::own, share < 1.0 ? 1.0 : 0.0);
    }
    const double length = rope->settings.length;
    const double least = winch.setting("least");
    const double most = std::max(least, winch.setting("most"));
    const double speed = winch.setting("speed");
    const double drive = drive_order(winch);
    const std::optional<double> goal = drive > 0.0 ? least : drive < 0.0 ? most : length_for_winch(winch);
    const double way = goal ? std::clamp(*goal, least, most) - length : 0.0;
    if (goal || winch.memory(joint_memory::last_order) != 0.0) {
        const double pace = std::min(speed * (drive == 0.0 ? 1.0 : std::abs(drive)),
                                     std::max(winch_crawl, std::abs(way) * winch_approach));
        rope->reel = std::abs(way) < winch_tolerance ? 0.0 : std::copysign(pace, way);
    } else if (rope->reel < 0.0 ? length <= least : length >= most) {
        rope->reel = 0.0;
    }
    winch.remember(joint_memory::last_order, goal ? 1.0 : 0.0);
    run_joint_device(winch, *rope);
    winch.set_output("travel", std::round(length * 1000.0) / 1000.0);
    winch.set_output("at_target", goal && std::abs(way) < winch_tolerance ? 1.0 : 0.0);
}

void describe_winch(const Device& winch, Form& form) {
    const std::optional<JointRecord> rope = joint_at(winch.site(), JointRole::winch);
    const std::string trouble = rope ? trouble_with(*rope) : "";
    add_status(form,
               !rope ? "It holds nothing. It takes hold of a build below it, or of a rope from the link tool"
               : !trouble.empty()  ? trouble
               : rope->reel == 0.0 ? "It holds its place"
               : rope->reel < 0.0  ? "The winch hauls in"
                                   : "The winch pays out",
               !trouble.empty());
    add_panel_button(form, "hook", rope ? "Let go" : "Take hold");
}

void answer_winch(Device& winch, Actor& player, const Widget& /*widget*/, bool is_press) {
    if (!is_press) return;
    winch.adopt(player.agent());
    if (const Result<> done = toggle_hook(winch.site()); !done) tell(winch.world, player, done.error().message);
}

}  // namespace

double speed_of_winch(const Site& winch) {
    const std::optional<Device> device = Device::find(winch);
    return device && device->kind().update == update_winch ? device->setting("speed") : winch_speed;
}

void install_winch_signals(Registry& registry) {
    using Type = DeviceSetting::Type;
    add_device_kind(registry, behaviour::winch,
                    {.inputs = {joint_port::on,
                                joint_port::target,
                                joint_port::drive,
                                joint_port::reverse,
                                {"hook", "Take hold or let go"}},
                     .outputs = {{"travel", "Length (m)"}, joint_port::at_target, joint_port::stalled},
                     .settings = {{"on", "On", Type::toggle},
                                  {"target", "Length while on (m)", Type::number, 1.0, 1.0, max_joint_length, 0.5},
                                  {.name = "idle",
                                   .title = "Length while off (m)",
                                   .most = max_joint_length,
                                   .step = 0.5,
                                   .tooltip = "With 0 it stays where it is"},
                                  {"least", "Shortest (m)", Type::number, 1.0, 1.0, max_joint_length, 0.5},
                                  {"most", "Longest (m)", Type::number, max_joint_length, 1.0, max_joint_length, 0.5},
                                  {"speed", "Speed (m/s)", Type::number, winch_speed, 0.1, 6.0, 0.1},
                                  {"force", "Pull (%)", Type::number, 100.0, 1.0, 100.0, 1.0}},
                     .update = update_winch,
                     .describe = describe_winch,
                     .answer = answer_winch});
}

}  // namespace unmoor
