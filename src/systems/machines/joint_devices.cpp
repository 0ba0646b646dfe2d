#include "systems/machines/joint_devices.hpp"

#include "systems/devices/panel.hpp"
#include "systems/machines/part_mounting.hpp"
#include "systems/power/power.hpp"
#include "world/actors.hpp"
#include "world/effects.hpp"
#include "world/joint_drives.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

/// Watts that a motor takes to turn with no load.
constexpr double idle_motor_watts = 200.0;
/// Nominal microseconds for an update of a part that moves.
constexpr double joint_update_cost = 10.0;
/// Metres within which a part's builder is told what has become of it.
constexpr double part_notice_range = 48.0;
/// Metres or radians from home at which a part can be put back.
constexpr double home_tolerance = 0.02;
/// An engine may take a moment to start.
constexpr double ticks_to_complain = 15.0;
constexpr u32 status_colour = 0xffe8e8e8;
constexpr u32 trouble_colour = 0xffff9070;

/// A component of the world: the blocks to update, once the edits of this tick have ended.
struct StirredJointBlocks {
    std::set<std::pair<VolumeId, Cell>> blocks;
};

void tell_part_builder(const Site& block, const std::string& words) {
    const Actor* builder = std::as_const(block.world).find_player(block.by.player);
    if (builder && builder->active() &&
        glm::length(position_of(block.world, *builder) - block.center()) < part_notice_range) {
        tell(block.world, *builder, text("{}: {}", block.type().title, words));
    }
}

/// The speed, with its sign, at which it is asked to run.
double asked_speed(const JointRecord& joint) {
    const physics::JointSettings& settings = joint.settings;
    if (settings.kind == physics::JointKind::rope) return joint.reel;
    if (!settings.locks) return settings.torque > 0.0 ? settings.speed : 0.0;
    return is_seeking(joint) ? std::copysign(joint.top_speed, settings.way_between(settings.rest, joint.target)) : 0.0;
}

/// Rounds up to six binary digits, so that a joint is not changed for each flicker of its load.
double rounded_share(double share) {
    int exponent = 0;
    const double digits = std::frexp(share, &exponent);
    return std::ldexp(std::ceil(digits * 64.0) / 64.0, exponent);
}

void store_joint(World& world, const JointRecord& joint) {
    if (tagged_bytes(joint) != tagged_bytes(std::as_const(world.joints.all).at(joint.id).record)) {
        change_joint(world, joint);
    }
}

void stir_joint_block(World& world, JointId id) {
    const LiveJoint* joint = std::as_const(world.joints.all).get(id);
    if (!joint) return;
    const JointRole role = joint->record.role;
    const JointEnd& end = joint->record.ends[1];
    if (end.block && (role == JointRole::bearing || role == JointRole::winch || role == JointRole::device)) {
        world.get<StirredJointBlocks>().blocks.emplace(end.volume, *end.block);
    }
}

void wake_stirred_joint_blocks(World& world) {
    auto& stirred = world.get<StirredJointBlocks>();
    for (const auto& [volume, cell] : std::exchange(stirred.blocks, {})) {
        const Site block(world, volume, cell);
        const DeviceKind* kind = device_kind_of(world, block.type());
        if (kind && place_of_name(kind->outputs, "travel")) wake_device(block);
    }
}

}  // namespace

bool follows_wires(const Site& block) {
    const std::optional<Device> device = Device::find(block);
    return device &&
           std::ranges::any_of(device->kind().inputs, [&](const Port& port) { return device->is_wired(port.name); });
}

double drive_order(const Device& device) {
    if (device.is_wired("on") && !device.is_on("on")) return 0.0;
    return std::clamp(device.input("drive") - device.input("reverse"), -1.0, 1.0);
}

bool has_drive_wires(const Device& device) {
    return device.is_wired("drive") || device.is_wired("reverse");
}

void run_joint_device(Device& device, JointRecord& joint) {
    World& world = device.world;
    const Site block = device.site();
    const double speed = asked_speed(joint);
    joint.power = 1.0;
    double supplied = 1.0;
    if (speed != 0.0) {
        const double most = joint.settings.torque > 0.0 ? joint.settings.torque : std::abs(joint.effort);
        const double watts = idle_motor_watts + std::max(0.0, std::clamp(joint.effort, -most, most) * speed);
        supplied = draw_power_or_stall(block, watts);
        joint.power = rounded_share(cranked_share(supplied, watts));
    }
    store_joint(world, joint);
    device.set_output("stalled", is_stalled(joint) ? 1.0 : 0.0);
    const std::string trouble =
        supplied > 0.0 ? trouble_with(joint)
                       : "It has no power, and only creeps. It needs an engine with fuel, on its machine or nearby";
    const double troubled = trouble.empty() ? 0.0 : device.memory(joint_memory::troubled_ticks) + 1.0;
    if (troubled == ticks_to_complain) tell_part_builder(block, trouble);
    device.remember(joint_memory::troubled_ticks, std::min(troubled, ticks_to_complain));

    const Group* part = std::as_const(world).find_group(joint.ends[0].volume);
    if (!part) part = std::as_const(world).find_group(joint.ends[1].volume);
    const bool is_free =
        joint.settings.kind != physics::JointKind::rope && !joint.settings.locks && joint.settings.torque == 0.0;
    if (speed != 0.0 || is_seeking(joint) || (is_free && part && !part->record.asleep)) {
        device.spend(joint_update_cost);
        device.wake_in(1);
    }
}

bool return_part(Device& device, JointRecord joint, double speed) {
    World& world = device.world;
    if (std::abs(travel_of(world, joint)) > home_tolerance && !is_stalled(joint)) {
        joint.settings.torque = ample_force(world, joint);
        joint.power = 1.0;
        aim_joint(world, joint, 0.0, speed);
        store_joint(world, joint);
        device.wake_in(1);
        return false;
    }
    device.remember(joint_memory::is_returning, 0.0);
    device.wake_in(1);
    const Result<> back =
        is_stalled(joint) ? fail("something is in its way home") : put_part_back(world, joint, device.site().by);
    tell_part_builder(device.site(), back ? "Its blocks are back in place"
                                          : text("Its blocks cannot be put back: {}", back.error().message));
    if (back) make_block_effect(device.site(), Sound::What::placed);
    return static_cast<bool>(back);
}

std::string trouble_with(const JointRecord& joint) {
    return is_stalled(joint) ? "It has stalled. Something is in its way, or the load needs more force" : "";
}

void add_status(Form& form, std::string words, bool is_trouble) {
    form.widgets.insert(form.widgets.begin(), {.type = WidgetType::label,
                                               .id = "status",
                                               .text = std::move(words),
                                               .width = panel_width,
                                               .colour = is_trouble ? trouble_colour : status_colour,
                                               .size = TextSize::small});
}

void add_panel_button(Form& form, std::string id, std::string caption) {
    form.widgets.push_back(
        {.type = WidgetType::button, .id = std::move(id), .text = std::move(caption), .width = panel_width});
}

void add_put_back_button(const Device& device, Form& form) {
    add_panel_button(form, "put_back",
                     device.memory(joint_memory::is_returning) != 0.0 ? "Stop putting the blocks back"
                                                                      : "Put the blocks back, to build on");
}

void toggle_returning(Device& device, const Actor& player) {
    device.adopt(player.agent());
    device.remember(joint_memory::is_returning, device.memory(joint_memory::is_returning) != 0.0 ? 0.0 : 1.0);
    device.wake_in(0);
}

void install_joint_devices(Registry& registry) {
    registry.listen<JointChanged>([](World& world, JointChanged& event) { stir_joint_block(world, event.joint); });
    registry.listen<GroupRestChanged>([](World& world, GroupRestChanged& event) {
        if (event.fell_asleep || world.joints.all.empty()) return;
        for (const JointId id : joints_of(world, event.group.record.id)) stir_joint_block(world, id);
    });
    registry.every_tick(Phase::players, "wake_joint_blocks", wake_stirred_joint_blocks);
}

}  // namespace unmoor
