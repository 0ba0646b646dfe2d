#include "systems/vehicles/wired_parts.hpp"

#include "systems/devices/arrivals.hpp"
#include "systems/devices/panel.hpp"
#include "systems/hulls/state.hpp"
#include "systems/machines/anchor.hpp"
#include "systems/vehicles/aerodynamics.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/handling.hpp"

namespace unmoor {
namespace {

struct WiredEngineRules {
    /// The most m/s² that they give together: in water little enough that a hull does not leap out, and otherwise
    /// enough for any aircraft.
    double most_in_water = 3.0;
    double most = 30.0;
    /// The N·m by which an air propeller twists for each newton of its thrust, as one that the pilot's help works does.
    double twist_arm = 0.44;
};
constexpr WiredEngineRules wired_engine_rules;
constexpr std::array wired_engine_kinds{vehicle_part::propeller, vehicle_part::air_propeller, vehicle_part::thruster};

void remake_part_list(Craft& craft, PartKind kind, const std::function<bool(const VehiclePart&)>& belongs) {
    Craft::PartList list{kind};
    for (const auto& [slot, some] : craft.by_brick) std::ranges::copy_if(some, std::back_inserter(list.parts), belongs);
    std::ranges::sort(list.parts, {}, &VehiclePart::cell);
    for (const VehiclePart& part : list.parts) list.sum.add_point(part.strength, center_of(part.cell).xyz);
    std::erase_if(craft.lists, [&](const Craft::PartList& each) { return each.kind == kind; });
    if (!list.parts.empty()) craft.lists.push_back(std::move(list));
}

/// A component of the world: the groups whose parts have gained or lost wires in this tick.
struct RewiredCrafts {
    std::set<VolumeId> groups;
};

void sort_out_rewired_crafts(World& world) {
    if (world.get<RewiredCrafts>().groups.empty()) return;
    for (const VolumeId id : std::exchange(world.get<RewiredCrafts>().groups, {})) {
        Group* group = world.find_group(id);
        if (group && group->find<Craft>()) set_wired_engines_apart(*group, *group->find<Craft>());
    }
}

/// Power from the blocks beside it counts only with a wire, so that an older build behaves as it did.
std::optional<double> wired_share(const Device& part, std::string_view input) {
    if (!place_of_name(part.kind().inputs, input) || !part.is_wired(input)) return std::nullopt;
    return std::clamp(part.input(input), -1.0, 1.0);
}

void follow_part_wires(Device& part) {
    World& world = part.world;
    const Group* seen = std::as_const(world).find_group(part.volume());
    if (!seen) return;
    const WiredPart wanted{part.cell(), wired_share(part, "throttle"), wired_share(part, "steer")};
    const WiredPart* old = wired_part_at(*seen, wanted.cell);
    if (wanted == (old ? *old : WiredPart{wanted.cell})) return;
    Group& group = world.groups.at(part.volume());
    std::vector<WiredPart>& all = group.get<WiredParts>().all;
    const auto place = std::ranges::lower_bound(all, wanted.cell, {}, &WiredPart::cell);
    const bool is_wired = wanted.throttle || wanted.steer;
    if (!old || !is_wired) world.get<RewiredCrafts>().groups.insert(group.record.id);
    if (!old) {
        all.insert(place, wanted);
    } else if (is_wired) {
        *place = wanted;
    } else {
        all.erase(place);
    }
    world.space.wake(group.body);
}

void describe_wired_part(const Device& part, Form& form) {
    const bool is_wired = wired_share(part, "throttle") || wired_share(part, "steer");
    const char* const line = part.volume() == VolumeId::world ? "It works once its build is assembled"
                             : is_wired                       ? "It follows its wires, and not the helm"
                                                              : "It follows the helm, until it is wired";
    form.widgets.push_back({.type = WidgetType::label, .id = "status", .text = line, .width = panel_width});
}

/// Returns whether it pushes.
bool run_wired_engine(World& world, Handling& handling, const VehiclePart& part, double share, Vec3 wind) {
    const Group& group = handling.group;
    const WiredPart* wired = wired_part_at(group, part.cell);
    if (!wired) return false;
    const double throttle = std::max(wired->throttle.value_or(0.0), part.kind == vehicle_part::thruster ? 0.0 : -1.0);
    if (throttle == 0.0) return false;
    const bool is_wet = handling.is_wet(part.cell);
    if (part.kind != vehicle_part::thruster && is_wet != (part.kind == vehicle_part::propeller)) return false;
    const Vec3 way =
        is_lifting_engine(part) ? handling.up : group.record.pose.rotation * Vec3(offset_of(opposite(part.facing)));
    const Vec3 arm = handling.arm_to(center_of(part.cell));
    const double speed =
        glm::dot(handling.velocity_at_arm(arm) - (is_wet ? Vec3(0.0) : wind), way) * glm::sign(throttle);
    const double powered = power_wired_engine(world, group, part, share * std::abs(throttle));
    const double thrust = powered * share * throttle * thrust_at(part, speed);
    handling.push_at_arm(way * thrust, arm);
    handling.load.torque -= way * (wired->steer.value_or(0.0) * std::abs(thrust) * wired_engine_rules.twist_arm);
    return thrust != 0.0;
}

void push_wired_rudders(Handling& handling) {
    const Vec3 current = handling.group.get<HullState>().afloat.value_or(FloatMemory()).current;
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        const WiredPart* wired = wired_part_at(handling.group, rudder.cell);
        if (!wired || !handling.is_wet(rudder.cell)) continue;
        const Vec3 arm = handling.arm_to(center_of(rudder.cell));
        const double flow = std::abs(glm::dot(handling.velocity_at_arm(arm) - current, handling.ahead));
        const double most = std::min(rudder.strength * flow, wired_engine_rules.most_in_water * handling.mass);
        const double side = glm::dot(arm, handling.ahead) < 0.0 ? -1.0 : 1.0;
        handling.push_at_arm(handling.right * (wired->steer.value_or(0.0) * side * most), arm);
    }
}

void update_wired_anchor(Device& anchor) {
    if (!anchor.is_wired("down") || (!anchor.rose("down") && !anchor.fell("down"))) return;
    Site site = anchor.site();
    if (site.allows(Access::use)) set_anchor(site, anchor.is_on("down"));
}

/// It leaves the block's right click as it was, and makes no device of one that merely arrives.
void add_quiet_device_kind(Registry& registry, Behaviour behaviour, DeviceKind kind) {
    const BlockBehaviour row = registry.behaviours[behaviour];
    add_device_kind(registry, behaviour, std::move(kind));
    registry.behaviours[behaviour] = row;
}

}  // namespace

bool WiredParts::is_plausible() const {
    return std::ranges::is_sorted(all, {}, &WiredPart::cell) && std::ranges::all_of(all, [](const WiredPart& each) {
               return std::abs(each.throttle.value_or(0.0)) <= 1.0 && std::abs(each.steer.value_or(0.0)) <= 1.0;
           });
}

const WiredPart* wired_part_at(const Group& group, Cell cell) {
    const auto* wired = group.find<WiredParts>();
    if (!wired) return nullptr;
    const auto found = std::ranges::lower_bound(wired->all, cell, {}, &WiredPart::cell);
    return found != wired->all.end() && found->cell == cell ? &*found : nullptr;
}

bool has_wired_throttle(const Group& group, const Craft& craft, PartKind kind) {
    return group.find<WiredParts>() && std::ranges::any_of(craft.of(kind), [&](const VehiclePart& part) {
               const WiredPart* wired = wired_part_at(group, part.cell);
               return wired && wired->throttle.value_or(0.0) != 0.0;
           });
}

void set_wired_engines_apart(Group& group, Craft& craft) {
    auto* wired = group.find<WiredParts>();
    if (!wired) return;
    // A block's wires are in its data, which goes when it does.
    std::erase_if(wired->all, [&](const WiredPart& each) {
        return group.grid.block(each.cell) == StateId::air || !group.grid.data(each.cell);
    });
    for (const PartKind kind : wired_engine_kinds) {
        remake_part_list(craft, kind, [&](const VehiclePart& part) {
            return part.kind == kind && !wired_part_at(group, part.cell);
        });
    }
    remake_part_list(craft, vehicle_part::wired_engine, [&](const VehiclePart& part) {
        return std::ranges::count(wired_engine_kinds, part.kind) > 0 && wired_part_at(group, part.cell);
    });
    if (wired->all.empty()) group.erase<WiredParts>();
}

void run_wired_parts(World& world, Handling& handling, Steering& steering, Craft& craft) {
    if (!handling.group.find<WiredParts>()) return;
    push_wired_rudders(handling);
    double in_water = 1e-9;
    double others = 1e-9;
    for (const VehiclePart& part : craft.of(vehicle_part::wired_engine)) {
        (part.kind == vehicle_part::propeller ? in_water : others) += part.strength;
    }
    const Vec3 wind = wind_felt_by(handling);
    bool is_running = has_wired_throttle(handling.group, craft, vehicle_part::wheel);
    for (const VehiclePart& part : craft.of(vehicle_part::wired_engine)) {
        const double most = part.kind == vehicle_part::propeller ? wired_engine_rules.most_in_water / in_water
                                                                 : wired_engine_rules.most / others;
        is_running |= run_wired_engine(world, handling, part, std::min(1.0, most * handling.mass), wind);
    }
    // Wheels that have stopped go on until it has knelt.
    is_running |= steering.stance > 0.0 && craft.has(vehicle_part::wheel);
    if (is_running) world.groups.at(handling.group.record.id).record.calm_ticks = 0;
}

void install_wired_parts(Registry& registry) {
    constexpr Port throttle{"throttle", "Throttle, from -1 to 1"};
    constexpr Port steer{"steer", "Steer right, from -1 to 1"};
    const auto add = [&](Behaviour behaviour, std::vector<Port> inputs) {
        add_quiet_device_kind(
            registry, behaviour,
            {.inputs = std::move(inputs), .update = follow_part_wires, .describe = describe_wired_part});
        on_device_arrival(registry, behaviour, follow_part_wires);
    };
    add(Behaviour("wired_engine"), {throttle});
    add(Behaviour("wired_rotor"), {throttle, {"steer", "Twist right, from -1 to 1"}});
    add(Behaviour("wired_rudder"), {steer});
    add(Behaviour("wired_wheel"), {throttle, steer});
    add_quiet_device_kind(registry, behaviour::anchor, {.inputs = {{"down", "Down"}}, .update = update_wired_anchor});
    registry.add_component<WiredParts>();
    registry.every_tick(Phase::control, "sort_out_rewired_crafts", sort_out_rewired_crafts);
}

}  // namespace unmoor
