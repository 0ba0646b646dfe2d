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
    /// Of its motion while it parks.
    double parking = 0.8;
};

constexpr WayRules way_rules;

/// Turns all rudders that are in the water by one angle: that which gives the rate of turn asked for, if any does.
void work_rudders(Handling& handling, double slow_rate) {
    const WayRules& rules = way_rules;
    const Group& group = handling.group;
    const Vec3 current = group.get<HullState>().afloat.value_or(FloatMemory()).current;
    // Newtons to the right, at a place, when the helm is hard over to the left.
    std::vector<std::pair<double, GridPos>> blades;
    double most = 0.0;
    for (const VehiclePart& rudder : handling.craft.of(vehicle_part::rudder)) {
        if (!handling.is_wet(rudder.cell)) continue;
        const WorldPos at = group.record.pose.to_world(center_of(rudder.cell));
        const double force = rudder.strength * std::abs(glm::dot(group.velocity_at(at) - current, handling.ahead));
        const double arm = glm::dot(at - group.center(), handling.ahead);
        blades.emplace_back(arm < 0.0 ? force : -force, center_of(rudder.cell));
        most += force * std::abs(arm);
    }
    if (most <= 0.0) return;
    const double flow = std::max(std::abs(glm::dot(handling.velocity - current, handling.ahead)), 1e-9);
    const double rate =
        std::max(slow_rate, std::min({rules.fast_turn, flow / handling.length, rules.cornering / flow}));
    const double share = std::clamp(handling.torque_to_turn(-handling.controls.right * rate) / most, -1.0, 1.0);
    for (const auto& [force, at] : blades) handling.push(handling.right * (share * force), at);
}

}  // namespace

void make_way(Handling& handling) {
    const WayRules& rules = way_rules;
    const Vec3 level(1, 0, 1);
    const double slow_rate = std::min(rules.slow_turn, 2.0 * rules.swing_speed / handling.length);
    const double most_torque = glm::dot(handling.up, handling.inertia * handling.up) * rules.slow_turning;
    if (!handling.manned) {
        if (!handling.group.get<Steering>().under_way) return;
        handling.accelerate(handling.velocity * level * -rules.parking);
        handling.load.torque += handling.up * std::clamp(handling.torque_to_turn(0.0), -most_torque, most_torque);
        return;
    }
    const double throttle = handling.controls.forward;
    const double lacking = 2.0 * (throttle * rules.sculling_speed - handling.speed);
    if (lacking * throttle > 0.0) {
        handling.accelerate(handling.ahead * level * std::clamp(lacking, -rules.sculling, rules.sculling));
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
