#include "systems/machines/bearing_signals.hpp"

#include "systems/machines/joint_devices.hpp"
#include "systems/machines/machines.hpp"
#include "world/joint_drives.hpp"

namespace unmoor {
namespace {

/// The rad/s at which a rotor is wound home.
constexpr double bearing_return_speed = 1.0;
/// Nominal microseconds for a search that ends with no rotor.
constexpr double refused_rotor_cost = 20'000.0;

/// Remembers its settings, by how far each is from its standard. Returns whether any has changed.
bool note_bearing_settings(Device& bearing) {
    bool has_changed = false;
    for (size_t place = joint_memory::own; const DeviceSetting& setting : bearing.kind().settings) {
        const double off = bearing.setting(setting.name) - setting.standard;
        has_changed |= setting.name != "on" && bearing.memory(place) != off;
        bearing.remember(place++, off);
    }
    return has_changed;
}

/// The share of its speed, anticlockwise to one who looks at its face, as a first click turns it.
double bearing_order(const Device& bearing) {
    return has_drive_wires(bearing) ? -drive_order(bearing) : bearing.value("on") > 0.0 ? 1.0 : 0.0;
}

void update_bearing(Device& bearing) {
    World& world = bearing.world;
    const double order = bearing_order(bearing);
    const bool is_new = order != bearing.memory(joint_memory::last_order);
    const bool starts = is_new && bearing.memory(joint_memory::last_order) == 0.0;
    bearing.remember(joint_memory::last_order, order);
    const bool is_retuned = note_bearing_settings(bearing);
    if (starts && !joint_at(bearing.site(), JointRole::bearing)) {
        const Actor* builder = std::as_const(world).find_player(bearing.site().by.player);
        // Without a click, only a bearing that a player answers for sets blocks loose.
        const Site bare = bearing.site();
        if (builder && bare.beside(facing_of(bare.content(), bare.state())).state() != StateId::air &&
            !mount_own_rotor(bare, *builder)) {
            bearing.spend(refused_rotor_cost);
        }
    }
    const Site block = bearing.site();
    std::optional<JointRecord> joint = joint_at(block, JointRole::bearing);
    if (!joint || joint->settings.kind != physics::JointKind::hinge) {
        bearing.remember(joint_memory::is_returning, 0.0);
        for (const Port& port : bearing.kind().outputs) bearing.set_output(port.name, 0.0);
        return;
    }
    if (bearing.memory(joint_memory::is_returning) != 0.0) {
        return_part(bearing, *joint, bearing_return_speed);
        return;
    }
    // The axis of a mirrored copy points into its block.
    const double sense =
        glm::sign(glm::dot(joint->ends[1].anchor.axis, Vec3(offset_of(facing_of(block.content(), block.state())))));
    const bool is_ordered = is_new || order != 0.0 || follows_wires(block);
    const bool was_returning = joint->settings.locks;
    if (was_returning) release_joint(*joint);
    if (is_new || is_retuned || was_returning || (is_ordered && (order == 0.0) != (joint->settings.speed == 0.0))) {
        set_turning(world, *joint,
                    is_ordered ? order * (has_drive_wires(bearing) ? sense : 1.0) : glm::sign(joint->settings.speed));
    }
    JointRecord turning = std::as_const(world.joints.all).at(joint->id).record;
    run_joint_device(bearing, turning);
    bearing.set_output("travel", std::round(-sense * travel_of(world, turning) * degrees_per_radian * 100.0) / 100.0);
}

void describe_bearing(const Device& bearing, Form& form) {
    const std::optional<JointRecord> joint = joint_at(bearing.site(), JointRole::bearing);
    if (!joint) return add_status(form, "Right-click it, or switch it on, to turn all that is built before its face");
    const std::string trouble = trouble_with(*joint);
    add_status(form,
               !trouble.empty()                ? trouble
               : joint->settings.speed != 0.0  ? "The bearing turns"
               : joint->settings.torque == 0.0 ? "It turns freely"
                                               : "Its brake holds it",
               !trouble.empty());
    add_put_back_button(bearing, form);
}

}  // namespace

BearingTuning tuning_of_bearing(const Site& bearing) {
    const std::optional<Device> device = bearing.type().has(behaviour::bearing) ? Device::find(bearing) : std::nullopt;
    if (!device || device->kind().update != update_bearing) return {};
    return {device->setting("speed") / 100.0, device->setting("force") / 100.0, device->setting("free") > 0.0};
}

void install_bearing_signals(Registry& registry) {
    using Type = DeviceSetting::Type;
    add_device_kind(registry, behaviour::bearing,
                    {.inputs = {joint_port::on, joint_port::drive, joint_port::reverse},
                     .outputs = {{"travel", "Angle (degrees)"}, joint_port::stalled},
                     .settings = {{"on", "On", Type::toggle},
                                  {"speed", "Speed (%)", Type::number, 100.0, 5.0, 400.0, 5.0},
                                  {"force", "Torque (%)", Type::number, 100.0, 5.0, 400.0, 5.0},
                                  {"free", "It turns freely while it is off", Type::toggle}},
                     .update = update_bearing,
                     .describe = describe_bearing,
                     .answer = [](Device& bearing, Actor& player, const Widget&, bool is_press) {
                         if (is_press) toggle_returning(bearing, player);
                     }});
}

}  // namespace unmoor
