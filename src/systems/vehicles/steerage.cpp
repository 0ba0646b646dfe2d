#include "systems/vehicles/steerage.hpp"

#include "systems/hulls/state.hpp"

namespace unmoor {

namespace {

/// The share by which ballast tanks fill in a tick.
constexpr double flooding_step = 0.0125;

/// Speeds in m/s, accelerations in m/s², and rates of decay for each second.
struct WayRules {
    /// With a helm alone: ahead, the most that it gains, and how fast its ends swing.
    double sculling_speed = 2.0;
    double sculling = 1.0;
    double swing_speed = 1.5;
    /// rad/s and rad/s², with a helm alone; rad/s with rudders.
    double slow_turn = 0.15;
    double slow_turning = 0.25;
    double fast_turn = 0.6;
    double cornering = 4.0;
    /// Of its sideways motion, and of all its motion while it parks.
    double keel = 1.5;
    double parking = 0.8;
    /// The share of its drag that a hull under power loses ahead; and what a hanging cabin has in the air.
    double streamlining = 0.7;
    double air_drag = 0.04;
    /// Of a rudder's strength, in the air.
    double air_share = 0.05;
};

constexpr WayRules way_rules;

void work_rudders(Handling& handling, double slow_rate) {
    const WayRules& rules = way_rules;
    const double flow = std::abs(handling.speed);
    const Vec3 center = handling.group.mass.center.xyz;
    const auto arm_of = [&](const VehiclePart& rudder) {
        return glm::dot(center_of(rudder.cell).xyz - center, Vec3(offset_of(handling.craft.ahead)));
    };
    const auto force_of = [&](const VehiclePart& rudder) {
        return rudder.strength * flow * (handling.is_wet(rudder.cell) ? 1.0 : rules.air_share);
    };
    double most = 0.0;
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        most += force_of(rudder) * std::abs(arm_of(rudder));
    }
    if (most <= 0.0) return;
    const double rate =
        std::max(slow_rate, std::min({rules.fast_turn, flow / handling.length, rules.cornering / flow}));
    const double share = std::clamp(handling.torque_to_turn(-handling.controls.right * rate) / most, -1.0, 1.0);
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        // At the height of the centre of mass, since the keel takes up the rest.
        const GridPos at(center_of(rudder.cell).xyz.x, center.y, center_of(rudder.cell).xyz.z);
        handling.push(handling.right * (share * force_of(rudder) * (arm_of(rudder) < 0.0 ? 1.0 : -1.0)), at);
    }
}

}  // namespace

void make_way(Handling& handling) {
    const WayRules& rules = way_rules;
    const Vec3 level(1, 0, 1);
    const double slow_rate = std::min(rules.slow_turn, 2.0 * rules.swing_speed / handling.length);
    const double most_torque = glm::dot(handling.up, handling.inertia * handling.up) * rules.slow_turning;
    if (!handling.manned) {
        if (!handling.hovers && !handling.group.get<Steering>().under_way) return;
        handling.accelerate(handling.velocity * level * -rules.parking);
        handling.load.torque += handling.up * std::clamp(handling.torque_to_turn(0.0), -most_torque, most_torque);
        return;
    }
    const double throttle = handling.controls.forward;
    const double lacking = 2.0 * (throttle * rules.sculling_speed - handling.speed);
    if (lacking * throttle > 0.0) {
        handling.accelerate(handling.ahead * level * std::clamp(lacking, -rules.sculling, rules.sculling));
    }
    handling.accelerate(handling.right * level * (-rules.keel * glm::dot(handling.velocity * level, handling.right)));
    if (const std::optional<FloatMemory>& wet = handling.group.get<HullState>().afloat;
        wet && throttle > 0.0 && handling.speed > 0.0) {
        handling.load.force += handling.ahead * level *
                               (rules.streamlining * throttle * std::min(wet->drag, handling.mass) * handling.speed);
    }
    if (handling.hovers) {
        handling.accelerate(handling.velocity * level *
                            -std::lerp(rules.parking / 2.0, rules.air_drag, std::abs(throttle)));
    }
    const double torque = handling.torque_to_turn(-handling.controls.right * slow_rate);
    // It does not hold back a turn that rudders or engines make.
    if (torque * handling.controls.right <= 0.0) {
        handling.load.torque += handling.up * std::clamp(torque, -most_torque, most_torque);
    }
    work_rudders(handling, slow_rate);
}

void flood_tanks(Handling& handling, Steering& steering) {
    const Moments& tanks = handling.craft.sum(vehicle_part::ballast);
    const double order = handling.manned && handling.group.get<HullState>().afloat ? -handling.controls.up : -1.0;
    steering.flooded = std::clamp(steering.flooded + order * flooding_step, 0.0, tanks.total > 0.0 ? 1.0 : 0.0);
    if (steering.flooded > 0.0) {
        handling.push({0.0, -tanks.total * steering.flooded * handling.world.gravity(), 0.0}, GridPos(tanks.center()));
    }
}

}  // namespace unmoor
