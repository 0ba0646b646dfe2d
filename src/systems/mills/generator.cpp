#include "systems/claims/claiming.hpp"
#include "systems/devices/panel.hpp"
#include "systems/mills/mills.hpp"
#include "systems/mills/rotor_forces.hpp"
#include "systems/power/sources.hpp"
#include "systems/power/supply.hpp"
#include "systems/vehicles/cloth.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/untended_sails.hpp"
#include "world/groups.hpp"
#include "world/joints.hpp"
#include "world/players.hpp"

// A generator gives no more than wind or water put into its rotor. So no motor, hand or weight makes power with it.
namespace unmoor {
namespace {

struct GeneratorRules {
    double efficiency = 0.9;
    /// It takes all of the rotor's power once that moves at this share of the speed of the wind or the water, and less
    /// by the square of the speed below that. So it never stalls the rotor, and holds it near to its best speed.
    double best_speed = 0.55;
    /// The share by which its offer follows in a tick, which evens out paddles that dip in turn.
    double smoothing = 0.2;
    double least_watts = 50.0;
    /// A rotor of wings or paddles that sleeps is looked at this often, and woken by this many rad/s².
    int resting_ticks = 40;
    double waking_spin_up = 0.02;
};
constexpr GeneratorRules generator_rules;

/// A hinge between a generator, or a block that touches it, and a rotor.
struct GeneratorShaft {
    JointRecord joint;
    size_t rotor_end = 0;
    Cell generator;

    const JointEnd& base() const { return joint.ends[1 - rotor_end]; }
    VolumeId rotor() const { return joint.ends[rotor_end].volume; }
    bool is_free() const { return joint.settings.torque == 0.0; }
    RotorAxle axle(const World& world) const {
        return {position_of(world, base()), world.pose_of(base().volume).rotation * base().anchor.axis};
    }
};

std::optional<GeneratorShaft> generator_shaft_of(const World& world, JointId id, size_t rotor_end) {
    const JointRecord& joint = world.joints.all.at(id).record;
    if (joint.settings.kind != physics::JointKind::hinge || joint.ends[rotor_end].volume == VolumeId::world) {
        return std::nullopt;
    }
    const JointEnd& base = joint.ends[1 - rotor_end];
    const Volume& volume = *world.find_volume(base.volume);
    const auto is_generator = [&](Cell cell) {
        return volume.content()[volume.block(cell)].type->has(behaviour::generator);
    };
    const Cell block = base.block.value_or(cell_of(base.anchor.point));
    if (is_generator(block)) return GeneratorShaft{joint, rotor_end, block};
    for (const Face face : all_faces) {
        if (const Cell cell = block + offset_of(face); is_generator(cell)) {
            return GeneratorShaft{joint, rotor_end, cell};
        }
    }
    return std::nullopt;
}

std::optional<GeneratorShaft> shaft_of_rotor(const World& world, VolumeId rotor) {
    for (const JointId id : joints_of(world, rotor)) {
        const size_t end = world.joints.all.at(id).record.ends[0].volume == rotor ? 0 : 1;
        if (auto shaft = generator_shaft_of(world, id, end)) return shaft;
    }
    return std::nullopt;
}

std::optional<GeneratorShaft> shaft_of_generator(const Site& generator) {
    const World& world = generator.world;
    for (const JointId id : joints_in(world, generator.volume, CellBox::at(generator.cell).grown(1))) {
        const size_t end = world.joints.all.at(id).record.ends[0].volume == generator.volume ? 1 : 0;
        if (auto shaft = generator_shaft_of(world, id, end); shaft && shaft->generator == generator.cell) return shaft;
    }
    return std::nullopt;
}

bool has_blades_or_paddles(const Group& group) {
    const auto* craft = group.find<Craft>();
    return craft && (craft->has(vehicle_part::wing) || craft->has(vehicle_part::paddle));
}

double torque_on_axle(const Group& rotor, const RotorAxle& axle, const physics::Load& load) {
    return glm::dot(load.torque + glm::cross(rotor.center() - axle.point, load.force), axle.axis);
}

double inertia_on_axle(const Group& rotor, const RotorAxle& axle) {
    const Vec3 spoke = axle.spoke_to(rotor.center());
    return glm::dot(axle.axis, rotor.world_inertia() * axle.axis) + rotor.mass.mass * glm::dot(spoke, spoke);
}

/// The watts that may be taken of what one kind of part puts into a rotor. They are negative where it holds it back.
double harvest_of(const RotorDrive& drive, double torque, double spin, Vec3 carrier_velocity) {
    const double watts = torque * spin;
    const double flow = glm::length(drive.flow);
    if (watts <= 0.0 || flow < 1e-6) return std::min(watts, 0.0);
    // A craft's own way through the air or the water gives nothing, or its engines could run on what they stir up.
    const double natural = std::min(1.0, flow / std::max(glm::length(drive.flow - carrier_velocity), 1e-6));
    const double pace = std::min(1.0, std::abs(spin) * drive.radius / (generator_rules.best_speed * flow));
    return watts * natural * natural * natural * pace * pace;
}

void turn_generator(World& world, ForceRequest& request, const GeneratorShaft& shaft, const physics::Load& on_cloth) {
    const GeneratorRules& rules = generator_rules;
    const Group& rotor = request.group;
    const RotorAxle axle = shaft.axle(world);
    const Group* carrier = std::as_const(world).find_group(shaft.base().volume);
    const Vec3 carrier_spin = carrier ? carrier->record.velocity.spin : Vec3(0.0);
    const double spin = glm::dot(rotor.record.velocity.spin - carrier_spin, axle.axis);
    const RotorDrive blades = blade_drive(world, rotor, axle);
    const RotorDrive paddles = paddle_drive(world, rotor, axle);
    add_load(request.load, blades.load, 1.0);
    add_load(request.load, paddles.load, 1.0);
    double watts = 0.0;
    for (const RotorDrive& drive : {blades, paddles, cloth_drive(world, rotor, axle, on_cloth)}) {
        watts += harvest_of(drive, torque_on_axle(rotor, axle, drive.load), spin,
                            carrier ? carrier->velocity_at(axle.point) : Vec3(0.0));
    }
    const Site generator(world, shaft.base().volume, shaft.generator);
    const SourceState state = source_state_at(generator);
    watts = std::clamp(watts * rules.efficiency, 0.0, rating_of(generator.type()));
    if (const double offer = std::lerp(state.offered, watts, rules.smoothing);
        std::max(offer, watts) >= rules.least_watts) {
        offer_power(generator, offer);
    }
    if (state.given <= 0.0 || spin == 0.0) return;
    // It never takes more than half of the rotor's speed in a tick.
    const double braking = std::min(state.given / rules.efficiency / std::abs(spin),
                                    0.5 * inertia_on_axle(rotor, axle) * std::abs(spin) / tick_seconds);
    const Vec3 torque = axle.axis * std::copysign(braking, spin);
    request.load.torque -= torque;
    if (!carrier || carrier->record.driven) return;
    const Vec3 reaction = glm::inverse(carrier->world_inertia()) * torque * tick_seconds;
    set_velocity(world, world.groups.at(carrier->record.id),
                 {carrier->record.velocity.linear, carrier_spin + reaction});
}

void add_rotor_forces(World& world, ForceRequest& request) {
    Group& group = request.group;
    auto* sails = group.find<UntendedSails>();
    if (!sails && !has_blades_or_paddles(group)) return;
    const physics::Load on_cloth = sails ? std::exchange(sails->load, {}) : physics::Load();
    if (group.held || group.record.driven) return;
    if (const auto shaft = shaft_of_rotor(world, group.record.id); shaft && shaft->is_free()) {
        turn_generator(world, request, *shaft, on_cloth);
    } else if (group.find<Craft>()) {
        add_load(request.load, paddle_drive(world, group).load, 1.0);
    }
}

/// Whether wind or water push its wings or paddles hard enough to start it.
bool is_rotor_urged(const World& world, const Group& rotor, const RotorAxle& axle) {
    const double torque = torque_on_axle(rotor, axle, blade_drive(world, rotor, axle).load) +
                          torque_on_axle(rotor, axle, paddle_drive(world, rotor, axle).load);
    return std::abs(torque) > generator_rules.waking_spin_up * inertia_on_axle(rotor, axle);
}

void update_generator(Device& device) {
    World& world = device.world;
    const Site site = device.site();
    const SourceState state = source_state_at(site);
    keep_source_updated(device, state);
    device.set_output("power", std::round(state.offered / 100.0) / 10.0);
    device.set_output("used", std::round(state.given / 100.0) / 10.0);
    const std::optional<GeneratorShaft> shaft = shaft_of_generator(site);
    if (!shaft || !shaft->is_free()) return;
    const Group& rotor = std::as_const(world.groups).at(shaft->rotor());
    if (!has_blades_or_paddles(rotor)) return;
    device.wake_in(generator_rules.resting_ticks);
    if (rotor.record.asleep && is_rotor_urged(world, rotor, shaft->axle(world))) world.space.wake(rotor.body);
}

std::string generator_status(const Site& generator) {
    const SourceState state = source_state_at(generator);
    if (state.offered > 0.0) {
        return text("Can give {:.1f} kW, of which {:.1f} are used", state.offered / 1000.0, state.given / 1000.0);
    }
    const std::optional<GeneratorShaft> shaft = shaft_of_generator(generator);
    if (!shaft) return "It has no rotor: build sails, wings or paddles on its face, and right-click it";
    if (!shaft->is_free()) return "A motor or a brake holds its rotor, which must turn freely";
    const Group& rotor = std::as_const(generator.world.groups).at(shaft->rotor());
    if (has_blades_or_paddles(rotor)) {
        return is_rotor_urged(generator.world, rotor, shaft->axle(generator.world))
                   ? "Its rotor is stuck: something is in its way, or it is lopsided"
                   : "No wind or current turns its rotor";
    }
    if (!rotor.find<Cloth>()) return "Its rotor needs sails, wings or paddles";
    return rotor.get<UntendedSails>().state == UntendedSails::State::furled
               ? "Its sails are furled: right-click them"
               : "No wind turns its rotor. It needs sails all round the axle, and room to turn";
}

Result<> mount_free_rotor(const Site& generator, const Actor& player) {
    World& world = generator.world;
    UNMOOR_LET(id, mount_own_rotor(generator, player));
    JointRecord joint = std::as_const(world.joints.all).at(id).record;
    joint.role = JointRole::plain;
    const physics::JointSettings driven = joint.settings;
    joint.settings = {
        .kind = driven.kind, .collides = driven.collides, .clearance = driven.clearance, .strength = driven.strength};
    change_joint(world, joint);
    return {};
}

bool use_generator(Site& site, Actor& player) {
    if (shaft_of_generator(site)) return open_panel(site, player);
    if (!site.content()[site.beside(facing_of(site.content(), site.state())).state()].collides()) {
        // Until something stands on it, a click builds that.
        return site.content()[player.record.inventory.held().item].block == BlockId::air && open_panel(site, player);
    }
    const Result<> mounted = mount_free_rotor(site, player);
    tell(site.world, player, mounted ? "The rotor turns freely" : mounted.error().message);
    return true;
}

void wake_jointed_generators(World& world, const JointChanged& event) {
    if (!world.joints.all.contains(event.joint)) return;
    for (const size_t end : {0U, 1U}) {
        if (const auto shaft = generator_shaft_of(world, event.joint, end)) {
            wake_device({world, shaft->base().volume, shaft->generator});
        }
    }
}

}  // namespace

void install_generators(Registry& registry) {
    registry.behaviours[behaviour::generator] = {.use = use_generator};
    DeviceKind kind = switched_source_kind();
    kind.outputs = {{"power", "Power to give (kW)"}, {"used", "Power used (kW)"}};
    kind.update = update_generator;
    kind.describe = [](const Device& device, Form& form) {
        form.widgets.push_back(
            {.type = WidgetType::label, .id = "status", .text = generator_status(device.site()), .width = panel_width});
    };
    add_device_kind(registry, behaviour::generator, std::move(kind));
    registry.listen<ForceRequest>(add_rotor_forces);
    registry.listen<JointChanged>(wake_jointed_generators);
}

}  // namespace unmoor
