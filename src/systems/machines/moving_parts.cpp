#include "systems/machines/moving_parts.hpp"

#include "systems/devices/panel.hpp"
#include "systems/machines/joint_devices.hpp"
#include "systems/machines/machines.hpp"
#include "systems/machines/part_layout.hpp"
#include "systems/machines/part_mounting.hpp"
#include "systems/power/power.hpp"
#include "world/effects.hpp"
#include "world/groups.hpp"
#include "world/joint_drives.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

namespace unmoor {
namespace {

constexpr Behaviour slider_behaviour{"slider"};
constexpr Behaviour servo_behaviour{"servo"};
constexpr Behaviour hinge_behaviour{"powered_hinge"};
constexpr Behaviour spring_behaviour{"spring"};

/// The m/s at which a spring's rest follows its setting, and at which a spring is wound home.
constexpr double spring_slew = 1.0;
/// 1 if the part runs against the way that its layout gives, as a mirrored copy does.
constexpr size_t is_reversed_memory = joint_memory::own;
/// The length at rest that a spring which is held has been wound to.
constexpr size_t wound_rest_memory = joint_memory::own + 1;
/// Nominal microseconds to sort one block into moving or fixed.
constexpr double part_search_cost = 0.5;

/// A component of the world: what the panels that are open say that their parts would take.
struct PartPreviews {
    struct Preview {
        std::string words;
        bool is_refusal = false;
        u64 good_until = 0;
    };
    std::map<std::pair<VolumeId, Cell>, Preview> all;
};

PartMotion motion_of_part(const Site& block) {
    return block.type().has(servo_behaviour)   ? PartMotion::turns
           : block.type().has(hinge_behaviour) ? PartMotion::swings
                                               : PartMotion::slides;
}

/// Of its panel and signals, for each metre or radian.
double units_of_part(const Site& block) {
    return motion_of_part(block) == PartMotion::slides ? 1.0 : degrees_per_radian;
}

bool has_part_setting(const Device& device, std::string_view name) {
    return place_of_name(device.kind().settings, name).has_value();
}

Result<FoundPart> find_part_of(const Device& device) {
    return find_part(device.site(), device.words("takes") == "all");
}

PartLayout layout_of_part(const Device& device, const FoundPart& part) {
    const Site block = device.site();
    const PartMotion motion = motion_of_part(block);
    const bool is_reversed = device.memory(is_reversed_memory) != 0.0;
    const size_t way = has_part_setting(device, "way") ? static_cast<size_t>(device.setting("way")) : 0;
    if (motion == PartMotion::swings) return lay_out_part(block, part, motion, is_reversed ? way ^ 1U : way);
    PartLayout layout = lay_out_part(block, part, motion, way);
    if (is_reversed) {
        layout.anchor.axis = -layout.anchor.axis;
        layout.heading = -layout.heading;
    }
    return layout;
}

/// The group that lies against an empty face, as a door does against its second hinge.
const Group* group_at_face(const Site& block) {
    const Site before = block.beside(facing_of(block.content(), block.state()));
    if (before.state() != StateId::air) return nullptr;
    const WorldPos at = before.center();
    for (const VolumeId id : block.world.group_index.near({at, at})) {
        const Group& group = std::as_const(block.world.groups).at(id);
        const StateId there = group.grid.block(cell_of(group.record.pose.to_grid(at)));
        if (id != block.volume && block.content()[there].collides()) return &group;
    }
    return nullptr;
}

/// Its blocks as they would lie in the grid of the block that takes it.
Result<FoundPart> as_found_part(const Site& block, const Group& group) {
    UNMOOR_TRY(check_access(block.world, block.by, group.record.id, group.grid.bounds(), Access::use));
    if (glm::any(glm::greaterThan(group.grid.bounds().size(), Int3(2 * part_reach)))) {
        return fail("A moving part reaches less than {} blocks", part_reach);
    }
    FoundPart part;
    group.grid.for_each_block([&](Cell cell, StateId /*state*/) {
        part.cells.push_back(cell_of(block.find_volume()->pose().to_grid(group.record.pose.to_world(center_of(cell)))));
        part.box = part.box.joined(CellBox::at(part.cells.back()));
    });
    return part;
}

Result<> take_part(Device& device) {
    World& world = device.world;
    const Site block = device.site();
    const Group* loose = group_at_face(block);
    UNMOOR_LET(part, loose ? as_found_part(block, *loose) : find_part_of(device));
    device.spend(part_search_cost * static_cast<double>(part.cells.size() + part.left));
    const PartLayout layout = layout_of_part(device, part);
    const PartMotion motion = motion_of_part(block);
    const WorldPos root = block.beside(facing_of(block.content(), block.state())).center();
    const Pose base = block.find_volume()->pose();
    make_block_effect(block, Sound::What::placed);
    UNMOOR_LET(volumes, loose ? Result<LoosePart>(LoosePart{block.volume, loose->record.id})
                              : cut_part_loose(block, part.cells));
    const Pose& own = world.pose_of(volumes.part);
    const Quat turn = glm::conjugate(own.rotation) * base.rotation;
    const physics::Anchor& anchor = layout.anchor;
    JointRecord joint{
        .ends = {JointEnd{volumes.part,
                          cell_of(own.to_grid(root)),
                          {own.to_grid(base.to_world(anchor.point)), turn * anchor.axis, turn * anchor.normal}},
                 JointEnd{volumes.base, block.cell, anchor}},
        .settings = {.kind = motion == PartMotion::slides ? physics::JointKind::slider : physics::JointKind::hinge,
                     .is_guided = true,
                     .clears_frame = motion == PartMotion::swings},
        .role = JointRole::device,
        .has_rail = layout.has_rail};
    // It holds until its first update.
    aim_joint(world, joint, 0.0, 0.0);
    UNMOOR_TRY(add_built_joint(world, joint));
    device.wake_in(0);
    return {};
}

/// Has a part that was just put back run the same way when it is taken again.
void keep_way_of_part(Device& device, const JointRecord& joint) {
    const Result<FoundPart> part = find_part_of(device);
    if (part && glm::dot(layout_of_part(device, *part).anchor.axis, joint.ends[1].anchor.axis) < -0.5) {
        device.remember(is_reversed_memory, device.memory(is_reversed_memory) != 0.0 ? 0.0 : 1.0);
    }
}

/// A wired target or drive needs no switch of its own.
bool is_part_on(const Device& device) {
    if (device.is_wired("on")) return device.is_on("on");
    return device.value("on") > 0.0 || device.is_wired("target") || has_drive_wires(device);
}

void set_part_limits(const Device& device, physics::JointSettings& settings) {
    const double least = has_part_setting(device, "least") ? device.setting("least") : 0.0;
    const double most = device.setting("most");
    if (settings.kind == physics::JointKind::slider) {
        std::tie(settings.least_travel, settings.most_travel) = std::pair(least, most);
    } else {
        settings.least_angle = std::max(least / degrees_per_radian, -std::numbers::pi);
        settings.most_angle = std::min(most / degrees_per_radian, std::numbers::pi);
    }
}

void order_motor(const Device& device, JointRecord& joint) {
    const World& world = device.world;
    const double units = units_of_part(device.site());
    const double speed = device.setting("speed") / units;
    const double drive = drive_order(device);
    const bool is_on = is_part_on(device);
    if (!is_on && device.words("when_off") == "free") return release_joint(joint);
    joint.settings.torque = device.setting("force") * 1000.0;
    if (drive != 0.0) {
        const auto [least, most] = joint.settings.limits();
        const double ahead = travel_of(world, joint) + std::copysign(std::numbers::pi * 0.9, drive);
        aim_joint(world, joint,
                  !joint.settings.has_limits() ? ahead
                  : drive > 0.0                ? most
                                               : least,
                  speed * std::abs(drive));
    } else if (is_on ? has_drive_wires(device) && !device.is_wired("target") : device.words("when_off") == "stay") {
        aim_joint(world, joint, joint.target, 0.0);
    } else {
        aim_joint(world, joint, is_on ? device.value("target") / units : 0.0, speed);
    }
}

/// One tick of moving a spring's length at rest. It is wound by hand from its panel, and on power by a wire.
double wind_spring(Device& device, const JointRecord& joint, double from, double to) {
    if (from == to) return to;
    const double force = joint.settings.stiffness * std::abs(from - travel_of(device.world, joint));
    const double share = device.is_wired("target") ? draw_power(device.site(), force * spring_slew + 1.0) : 1.0;
    const double step = spring_slew * share * tick_seconds;
    device.wake_in(1);
    return std::clamp(to, from - step, from + step);
}

void order_spring(Device& device, JointRecord& joint) {
    physics::JointSettings& settings = joint.settings;
    settings.stiffness = device.setting("stiffness") * 1000.0;
    settings.damping = device.setting("damping");
    const auto limited = [&](double length) { return std::clamp(length, settings.least_travel, settings.most_travel); };
    const double rest = limited(device.value("target"));
    const bool is_paid_for = needs_power(device.world) && device.is_wired("target");
    const double wound =
        !is_paid_for ? rest : limited(settings.locks ? device.memory(wound_rest_memory) : settings.rest);
    if (device.value("on") > 0.0) {
        device.remember(wound_rest_memory, wind_spring(device, joint, wound, rest));
        return aim_joint(device.world, joint, joint.target, 0.0);
    }
    // What was held is let go at once, as a catapult's spring is.
    if (settings.locks && device.fell("on")) settings.rest = wound;
    release_joint(joint);
    joint.target = rest;
    settings.rest = wind_spring(device, joint, settings.rest, rest);
}

/// A part that has not taken its blocks does so when it is first asked to move.
void take_part_on_order(Device& device) {
    const double drive = drive_order(device);
    const bool seeks = is_part_on(device) && (device.is_wired("target") || !has_drive_wires(device));
    const double order = drive != 0.0 ? glm::sign(drive) : seeks ? device.value("target") : 0.0;
    const bool is_new = order != device.memory(joint_memory::last_order);
    device.remember(joint_memory::last_order, order);
    if (!is_new || order == 0.0 || joint_at(device.site(), JointRole::device)) return;
    // A search that fails has taken its time too.
    constexpr double refusal_cost = 20'000.0;
    if (!take_part(device) &&
        device.site().beside(facing_of(*device.world.content, device.site().state())).state() != StateId::air) {
        device.spend(refusal_cost);
    }
}

void update_moving_part(Device& device) {
    const bool is_spring = device.site().type().has(spring_behaviour);
    if (!is_spring) take_part_on_order(device);
    const Site block = device.site();
    std::optional<JointRecord> joint = joint_at(block, JointRole::device);
    const bool slides = motion_of_part(block) == PartMotion::slides;
    if (!joint || joint->settings.kind != (slides ? physics::JointKind::slider : physics::JointKind::hinge)) {
        device.remember(joint_memory::is_returning, 0.0);
        for (const Port& port : device.kind().outputs) device.set_output(port.name, 0.0);
        return;
    }
    const double units = units_of_part(block);
    set_part_limits(device, joint->settings);
    if (device.memory(joint_memory::is_returning) != 0.0) {
        if (return_part(device, *joint, is_spring ? spring_slew : device.setting("speed") / units)) {
            keep_way_of_part(device, *joint);
        }
        return;
    }
    is_spring ? order_spring(device, *joint) : order_motor(device, *joint);
    run_joint_device(device, *joint);
    const physics::JointSettings& settings = joint->settings;
    const bool holds = settings.locks && settings.speed == 0.0;
    const double travel = holds ? settings.rest : travel_of(device.world, *joint);
    device.set_output("travel", std::round(travel * units * 1000.0) / 1000.0);
    const bool has_arrived = is_spring ? std::abs(travel - joint->target) < 0.05 : holds && travel == joint->target;
    device.set_output("at_target", has_arrived ? 1.0 : 0.0);
}

std::string heading_of_part(const Site& block, const PartLayout& layout) {
    const Face way = nearest_face(block.find_volume()->pose().rotation * layout.heading);
    switch (motion_of_part(block)) {
    case PartMotion::slides: return text("The part slides {}.", name_of(way));
    case PartMotion::swings: return text("The part swings {}.", name_of(way));
    case PartMotion::turns: break;
    }
    return "The part turns about the middle of the face.";
}

/// It is worked out again after a second, or later for a large build.
PartPreviews::Preview preview_of_part(const Device& device) {
    constexpr size_t blocks_per_tick = 100;
    const Site block = device.site();
    const u64 now = device.world.record.tick;
    auto& previews = device.world.get<PartPreviews>().all;
    std::erase_if(previews, [&](const auto& entry) { return entry.second.good_until <= now; });
    const auto [entry, is_new] = previews.try_emplace({block.volume, block.cell});
    if (!is_new) return entry->second;
    const Group* loose = group_at_face(block);
    const Result<FoundPart> part = loose ? as_found_part(block, *loose) : find_part_of(device);
    if (!part) return entry->second = {part.error().message, true, now + 3 * u64{ticks_per_second}};
    const Int3 size = part->box.size();
    std::string words = part->cells.size() == 1 ? std::string("It will take one block.")
                                                : text("It will take {} blocks, {} by {} by {}.", part->cells.size(),
                                                       size.x, size.y, size.z);
    words += "\n" + heading_of_part(block, layout_of_part(device, *part));
    if (part->left > 0) words += "\nThe build around it stays.";
    return entry->second = {words, false, now + ticks_per_second + (part->cells.size() + part->left) / blocks_per_tick};
}

void add_choice_button(const Device& device, std::string_view name, Form& form) {
    const std::optional<size_t> place = place_of_name(device.kind().settings, name);
    if (!place) return;
    const Port& choice = device.kind().settings[*place].choices[static_cast<size_t>(device.setting(name))];
    add_panel_button(form, std::string(name), std::string(choice.title));
}

void describe_moving_part(const Device& device, Form& form) {
    const Site block = device.site();
    const std::optional<JointRecord> joint = joint_at(block, JointRole::device);
    if (!joint) {
        const PartPreviews::Preview preview = preview_of_part(device);
        add_status(form, preview.words, preview.is_refusal);
        add_choice_button(device, "takes", form);
        add_choice_button(device, "way", form);
        return add_panel_button(form, "take", "Take the blocks on its face");
    }
    const std::string trouble = trouble_with(*joint);
    const bool is_off = !block.type().has(spring_behaviour) && !is_part_on(device);
    const bool is_limited = has_part_setting(device, "speed") && !is_off && !has_drive_wires(device) &&
                            joint->settings.has_limits() &&
                            std::abs(device.value("target") / units_of_part(block) - joint->target) > 1e-6;
    add_status(form,
               !trouble.empty()        ? trouble
               : is_seeking(*joint)    ? (joint->power < 1.0 ? "It is slow, for lack of power" : "It is on its way")
               : is_off                ? "It is switched off. Switch it on, or wire a lever or a seat to it"
               : is_limited            ? "It is at its limit, and the target lies beyond"
               : joint->settings.locks ? "It holds its place"
                                       : "It springs freely",
               !trouble.empty());
    add_choice_button(device, "when_off", form);
    add_put_back_button(device, form);
}

void answer_moving_part(Device& device, Actor& player, const Widget& widget, bool is_press) {
    if (!is_press) return;
    const Site block = device.site();
    if (widget.id == "put_back") return toggle_returning(device, player);
    device.adopt(player.agent());
    device.world.get<PartPreviews>().all.erase({block.volume, block.cell});
    if (const std::optional<size_t> place = place_of_name(device.kind().settings, widget.id)) {
        const std::vector<Port>& choices = device.kind().settings[*place].choices;
        const size_t next = (static_cast<size_t>(device.setting(widget.id)) + 1) % choices.size();
        std::ignore = device.configure(widget.id, std::string(choices[next].name));
        if (widget.id == "way") device.remember(is_reversed_memory, 0.0);
    } else if (!joint_at(block, JointRole::device)) {
        const Result<> taken = take_part(device);
        tell(device.world, player, taken ? "It has taken its blocks" : taken.error().message);
    }
}

/// Until something stands on it, a click with a block builds that.
bool use_moving_part(Site& block, Actor& player) {
    const bool is_bare = block.beside(facing_of(block.content(), block.state())).state() == StateId::air &&
                         !joint_at(block, JointRole::device);
    if (is_bare && block.content()[player.record.inventory.held().item].block != BlockId::air) return false;
    block.world.get<PartPreviews>().all.erase({block.volume, block.cell});
    return open_panel(block, player);
}

DeviceSetting part_choice(std::string_view name, std::vector<Port> choices) {
    return {.name = name, .type = DeviceSetting::Type::choice, .choices = std::move(choices), .is_hidden = true};
}

DeviceSetting part_number(std::string_view name, std::string_view title, double standard, double least, double most,
                          double step) {
    return {name, title, DeviceSetting::Type::number, standard, least, most, step};
}

void add_moving_part(Registry& registry, Behaviour behaviour, Port travel, std::vector<DeviceSetting> figures) {
    const bool is_spring = behaviour == spring_behaviour;
    const Port on = is_spring ? Port{"on", "Hold fast"} : joint_port::on;
    DeviceKind kind{.inputs = {on, joint_port::target},
                    .outputs = {travel, joint_port::at_target, joint_port::stalled},
                    .settings = {{on.name, on.title, DeviceSetting::Type::toggle}},
                    .update = update_moving_part,
                    .describe = describe_moving_part,
                    .answer = answer_moving_part};
    std::ranges::move(figures, std::back_inserter(kind.settings));
    kind.settings.push_back(part_choice(
        "takes", {{"own", "Takes: the first kind of block, and its load"}, {"all", "Takes: all before its face"}}));
    if (!is_spring) {
        kind.inputs.insert(kind.inputs.end(), {joint_port::drive, joint_port::reverse});
        kind.settings.push_back(part_choice("when_off", {{"home", "While off: it goes back to 0"},
                                                         {"stay", "While off: it stays where it is"},
                                                         {"free", "While off: it moves freely"}}));
    }
    registry.behaviours[behaviour] = {.use = use_moving_part};
    add_device_kind(registry, behaviour, std::move(kind));
}

}  // namespace

void install_moving_parts(Registry& registry) {
    constexpr Port metres{"travel", "Travel (m)"};
    constexpr Port degrees{"travel", "Angle (degrees)"};
    const DeviceSetting torque = part_number("force", "Torque (kN·m)", 1000.0, 1.0, 5000.0, 1.0);
    add_moving_part(registry, slider_behaviour, metres,
                    {part_number("target", "Target (m)", 4.0, -64.0, 64.0, 0.5),
                     part_number("least", "Lower limit (m)", 0.0, -64.0, 0.0, 0.5),
                     part_number("most", "Upper limit (m)", 16.0, 0.0, 64.0, 0.5),
                     part_number("speed", "Speed (m/s)", 1.5, 0.1, 10.0, 0.1),
                     part_number("force", "Force (kN)", 500.0, 1.0, 3000.0, 1.0),
                     part_choice("way", {{"out", "Slides: out of its face, on a rod"},
                                         {"along", "Slides: up or along its face, on a rail"},
                                         {"across", "Slides: across its face, on a rail"}})});
    add_moving_part(registry, servo_behaviour, degrees,
                    {part_number("target", "Target (degrees)", 90.0, -180.0, 180.0, 5.0),
                     part_number("least", "Left limit (degrees)", -180.0, -180.0, 0.0, 5.0),
                     part_number("most", "Right limit (degrees)", 180.0, 0.0, 180.0, 5.0),
                     part_number("speed", "Speed (degrees/s)", 45.0, 1.0, 360.0, 1.0), torque});
    add_moving_part(registry, hinge_behaviour, degrees,
                    {part_number("target", "Target (degrees)", 90.0, 0.0, 180.0, 5.0),
                     part_number("most", "Limit (degrees)", 90.0, 0.0, 180.0, 5.0),
                     part_number("speed", "Speed (degrees/s)", 20.0, 1.0, 180.0, 1.0), torque,
                     part_choice("way", {{"open", "Swings: toward where there is room"},
                                         {"back", "Swings: the other way"},
                                         {"edge", "Swings: edgewise"},
                                         {"edge_back", "Swings: edgewise, the other way"}})});
    add_moving_part(registry, spring_behaviour, metres,
                    {part_number("target", "Length at rest (m)", 1.0, 0.0, 16.0, 0.25),
                     part_number("most", "Longest (m)", 2.0, 0.0, 16.0, 0.25),
                     part_number("stiffness", "Stiffness (kN/m)", 200.0, 1.0, 5000.0, 1.0),
                     part_number("damping", "Damping", 0.3, 0.0, 2.0, 0.05)});
}

}  // namespace unmoor
