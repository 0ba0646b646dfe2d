#include "systems/vehicles/aerodynamics.hpp"

#include "systems/hulls/state.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "systems/weather/weather.hpp"
#include "world/joints.hpp"

namespace unmoor {
namespace {

struct AirRules {
    /// A plane begins to feel the wind at so many times its speed for taking off, and feels all of it once it is
    /// faster by so many times the wind. So a tailwind never stalls it.
    double sheltered = 1.3;
    double exposure = 3.0;
    /// Everything feels a wind this many m/s stronger than a storm's, which only a script can raise.
    double gale = 5.0;
    /// The share of its strength that a rudder has in air, and the most m/s² that all give together.
    double rudder_share = 0.05;
    double most_rudder = 20.0;
    /// The drag of balloons in N for each m² and (m/s)², and the m/s that is added to their airspeed so that a slow
    /// drift ends too.
    double balloon_drag = 4.0;
    double least_airspeed = 15.0;
    /// The share of that drag which is left to a craft that has landed. It then stays on a deck at 15 m/s.
    double slack_share = 0.1;
    /// Balloons that cannot bear a craft slow its fall: N for each m/s and each kg that they lift.
    double parachute = 0.8;
    /// A force holds for a whole tick, so one that stops more than this share of a motion in that time is eased. Three
    /// coupled motions then stay under 2, past which a light part would shake itself apart.
    double most_damping = 0.6;
};
constexpr AirRules air_rules;

/// kg: its own, and that of the groups which it is welded or geared to. The world counts as very heavy.
double carried_mass(const Handling& handling) {
    constexpr double immovable = 1e12;
    double mass = handling.mass;
    for (const JointId id : joints_of(handling.world, handling.group.record.id)) {
        const JointRecord& joint = handling.world.joints.all.at(id).record;
        const physics::JointKind kind = joint.settings.kind;
        if (kind != physics::JointKind::weld && kind != physics::JointKind::slider &&
            (kind != physics::JointKind::hinge || joint.settings.torque <= 0.0)) {
            continue;
        }
        const VolumeId other = joint.ends[joint.ends[0].volume == handling.group.record.id ? 1 : 0].volume;
        mass += other == VolumeId::world ? immovable : handling.world.groups.at(other).mass.mass;
    }
    return mass;
}

/// The share of a damping that a tick can take, given the rate (1/s) at which it would stop the motion.
double stable_share(double rate) {
    return air_rules.most_damping / std::max(rate * tick_seconds, air_rules.most_damping);
}

/// The m/s² that a newton gives to the place where it acts, along its own direction.
double mobility(const Handling& handling, const Mat3& inverse_inertia, Vec3 arm, Vec3 way) {
    const Vec3 lever = glm::cross(arm, way);
    return 1.0 / handling.mass + glm::dot(lever, inverse_inertia * lever);
}

/// The N for each m/s across a foil.
double damping_of(const Foil& foil, double airspeed) {
    return foil.most / (wing_rules.full_angle * std::max(airspeed, 1e-6));
}

/// Sets a foil's angle and lift, from the sine of its angle to the air. Adds its drag.
void meet_air(Handling& handling, Foil& foil, Vec3 normal, double sine) {
    const WingRules& rules = wing_rules;
    const double angle = std::asin(std::clamp(sine, -1.0, 1.0));
    foil.angle = angle / rules.full_angle;
    foil.lift = (normal - foil.path * glm::dot(normal, foil.path)) *
                (1.0 - rules.stall_loss * glm::smoothstep(rules.stall_begins, rules.stall_ends, std::abs(angle)));
    handling.push_at_arm(foil.path * (-foil.most * (rules.drag + std::min(sine * sine, 1.0))), foil.arm);
}

/// Returns the share of its most that it gave.
double add_lift(Handling& handling, const Foil& foil, double flap) {
    const double share = std::clamp(foil.angle + flap, -1.0, 1.0);
    handling.push_at_arm((foil.lift * share - foil.path * (wing_rules.induced_drag * share * share)) * foil.most,
                         foil.arm);
    return share;
}

bool is_in_air(const Handling& handling, const VehiclePart& part) {
    return !handling.group.get<HullState>().afloat || !handling.is_wet(part.cell);
}

}  // namespace

Vec3 wind_felt_by(const Handling& handling) {
    const Vec3 wind = wind_of(handling.world);
    const double blow = glm::length(wind);
    double share = (blow - weather_rules.wind.back()) / air_rules.gale;
    if (blow > 0.0 && handling.craft.sum(vehicle_part::wing).total > 0.0 && !handling.hovers) {
        const double spare = glm::length(handling.velocity) - air_rules.sheltered * take_off_speed(handling);
        share = std::max(share, spare / (air_rules.exposure * blow));
    }
    return wind * std::clamp(share, 0.0, 1.0);
}

Wings::Wings(Handling& handling, Vec3 wind) {
    const double total = handling.craft.sum(vehicle_part::wing).total;
    if (total <= 0.0) return;
    const std::span<const VehiclePart> wings = handling.craft.of(vehicle_part::wing);
    const Airframe& frame = airframe_of(handling.group, handling.craft);
    const double mass = carried_mass(handling);
    const double most_square = wing_rules.most_load * physics::standard_gravity * mass / total;
    const Vec3 velocity = handling.velocity - wind;
    const Vec3 spin = handling.group.record.velocity.spin;
    // Of heaving, rolling and pitching.
    const auto levers_of = [&](const Foil& foil) {
        return Vec3(1.0, -glm::dot(foil.arm, handling.right), glm::dot(foil.arm, handling.ahead));
    };
    std::vector<double> airspeeds(wings.size());
    foils_.resize(wings.size());
    Vec3 damping(0.0);
    for (size_t index = 0; index < wings.size(); ++index) {
        Foil& foil = foils_[index];
        foil.arm = handling.arm_to(center_of(wings[index].cell));
        const Vec3 flow = velocity + glm::cross(spin, foil.arm);
        const double airspeed = airspeeds[index] = std::max(glm::length(flow), 1e-6);
        foil.path = flow / airspeed;
        if (!is_in_air(handling, wings[index])) continue;
        foil.most = wings[index].strength * std::min(airspeed * airspeed, most_square);
        damping += levers_of(foil) * levers_of(foil) * damping_of(foil, airspeed);
    }
    const Mat3 inverse = glm::inverse(handling.inertia);
    const auto eased_spin = [&](Vec3 axis, double about) {
        return glm::dot(spin, axis) * stable_share(about * glm::dot(axis, inverse * axis));
    };
    const Vec3 motion(glm::dot(velocity, handling.up) * stable_share(damping.x / mass),
                      eased_spin(handling.ahead, damping.y), eased_spin(handling.right, damping.z));
    panels_.resize(frame.panels.size());
    for (size_t index = 0; index < wings.size(); ++index) {
        Foil& foil = foils_[index];
        meet_air(handling, foil, handling.up, -glm::dot(motion, levers_of(foil)) / airspeeds[index]);
        Panel& panel = panels_[frame.panel_of[index]];
        panel.most += foil.most;
        panel.angle += foil.most * foil.angle;
        add_load(panel.lift, load_at(foil.lift, foil.arm), foil.most);
        add_load(panel.brake, load_at(-foil.path, foil.arm), foil.most * wing_rules.brake);
        most_lift_ += foil.most;
        most_pitch_ += foil.most * glm::dot(foil.lift, handling.up) * wing_rules.half_chord;
    }
    for (Panel& panel : panels_) panel.angle /= std::max(panel.most, 1e-12);
}

void Wings::lift(Handling& handling, std::span<const double> flaps, double pitch) const {
    if (foils_.empty()) return;
    const Airframe& frame = airframe_of(handling.group, handling.craft);
    for (size_t index = 0; index < foils_.size(); ++index) {
        add_lift(handling, foils_[index], std::clamp(flaps[frame.panel_of[index]], -1.0, 1.0));
    }
    handling.load.torque += handling.right * (most_pitch_ * std::clamp(pitch, -1.0, 1.0));
}

std::vector<Control> blow_on_rudders(Handling& handling, Vec3 wind, double helm) {
    std::vector<Control> controls;
    const double total = handling.craft.sum(vehicle_part::rudder).total;
    if (total <= 0.0) return controls;
    const Mat3 inverse = glm::inverse(handling.inertia);
    std::vector<Foil> foils;
    std::vector<const WiredPart*> wires;
    double rate = 0.0;
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        if (!is_in_air(handling, rudder)) continue;
        Foil foil{handling.arm_to(center_of(rudder.cell))};
        const Vec3 flow = handling.velocity_at_arm(foil.arm) - wind;
        const double airspeed = std::max(glm::length(flow), 1e-6);
        foil.path = flow / airspeed;
        foil.most = rudder.strength *
                    std::min(air_rules.rudder_share * airspeed, air_rules.most_rudder * handling.mass / total);
        rate += damping_of(foil, airspeed) * mobility(handling, inverse, foil.arm, handling.right);
        foils.push_back(foil);
        if (handling.group.find<WiredParts>()) wires.push_back(wired_part_at(handling.group, rudder.cell));
    }
    for (Foil& foil : foils) {
        meet_air(handling, foil, handling.right, -glm::dot(foil.path, handling.right) * stable_share(rate));
        if (const WiredPart* wired = wires.empty() ? nullptr : wires[static_cast<size_t>(&foil - foils.data())]) {
            add_lift(handling, foil, wired->steer.value_or(0.0) * glm::sign(glm::dot(foil.arm, handling.ahead)));
            continue;
        }
        const double share = add_lift(handling, foil, helm * glm::sign(glm::dot(foil.arm, handling.ahead)));
        controls.push_back({load_at(foil.lift * foil.most, foil.arm), std::clamp(foil.angle - 1.0, -1.0, 1.0) - share,
                            std::clamp(foil.angle + 1.0, -1.0, 1.0) - share});
    }
    return controls;
}

void drag_balloons(Handling& handling, Vec3 wind, bool is_parked) {
    const Moments& balloons = handling.craft.sum(vehicle_part::balloon);
    if (balloons.total <= 0.0) return;
    const Envelope& envelope = envelope_of(handling.craft);
    const Mat3 inverse = glm::inverse(handling.inertia);
    const Mat3 axes = glm::mat3_cast(handling.group.record.pose.rotation);
    const double drag = air_rules.balloon_drag * (is_parked ? air_rules.slack_share : 1.0);
    for (const Envelope::Patch& patch : envelope.patches) {
        const Vec3 arm = handling.arm_to(patch.at);
        const Vec3 way = axes[patch.axis];
        const Vec3 flow = handling.velocity_at_arm(arm) - wind;
        const double damping = drag * patch.area * (glm::length(flow) + air_rules.least_airspeed);
        // Four patches resist each motion.
        const double share = stable_share(4.0 * damping * mobility(handling, inverse, arm, way));
        handling.push_at_arm(way * (-glm::dot(flow, way) * damping * share), arm);
    }
    if (handling.hovers) return;
    const Vec3 arm = handling.arm_to(GridPos(balloons.center()));
    const Vec3 sky(0, 1, 0);
    const double damping = air_rules.parachute * balloons.total;
    const double share = stable_share(damping * mobility(handling, inverse, arm, sky));
    handling.push_at_arm(sky * (std::max(0.0, -handling.velocity_at_arm(arm).y) * damping * share), arm);
}

}  // namespace unmoor
