#include "systems/hulls/state.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/weather/weather.hpp"
#include "world/moments.hpp"

namespace unmoor {
namespace {

struct Engine {
    PartKind kind{};
    /// The m/s at which it gives nothing more, and the most m/s² that all of its kind give together.
    double top_speed = 0.0;
    double most = 0.0;
};
constexpr std::array<Engine, 3> engines{{{vehicle_part::propeller, 16.0, 3.0},
                                         {vehicle_part::air_propeller, 70.0, 9.0},
                                         {vehicle_part::thruster, 110.0, 15.0}}};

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
    /// A sail gives its strength in this wind. It spills all of it at this heel (radians).
    double standard_wind = 10.0;
    double spilling_heel = 0.4;
    double most_sailing = 1.5;
    double heeling_share = 0.25;
};
constexpr WayRules way_rules;

/// In the grid: it pushes away from where it faces.
Vec3 thrust_of(const VehiclePart& part) {
    return Vec3(offset_of(opposite(part.facing)));
}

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

bool is_lifting_engine(const VehiclePart& part) {
    return part.kind == vehicle_part::air_propeller ? axis_of(part.facing) == 1
                                                    : part.kind == vehicle_part::thruster && part.facing == Face::down;
}

double power_of(const Group& group, const Craft& craft, const VehiclePart& part) {
    if (is_lifting_engine(part)) return craft.lift_share;
    const DriverInput& controls = group.get<Steering>().controls;
    const Vec3 thrust = thrust_of(part);
    const double along = glm::dot(thrust, Vec3(offset_of(craft.ahead)));
    const double turning = glm::cross(center_of(part.cell) - group.mass.center, thrust).y;
    const double power = along != 0.0      ? along * controls.forward
                         : thrust.y != 0.0 ? thrust.y * controls.up
                                           : -glm::sign(turning) * controls.right;
    return part.kind == vehicle_part::thruster ? std::max(0.0, power) : power;
}

void run_engines(Handling& handling, PartKind kind) {
    const Engine& engine = *std::ranges::find(engines, kind, &Engine::kind);
    double total = 0.0;
    for (const VehiclePart& part : handling.craft.of(kind)) total += is_lifting_engine(part) ? 0.0 : part.strength;
    for (const VehiclePart& part : handling.craft.of(kind)) {
        const double power = is_lifting_engine(part) ? 0.0 : power_of(handling.group, handling.craft, part);
        if (power == 0.0 ||
            (kind != vehicle_part::thruster && handling.is_wet(part.cell) != (kind == vehicle_part::propeller)))
            continue;
        const Vec3 way = handling.group.record.pose.rotation * thrust_of(part) * glm::sign(power);
        const double fade = std::clamp(1.0 - glm::dot(handling.velocity, way) / engine.top_speed, 0.0, 1.0);
        // It does not drive a plane backward.
        if (handling.craft.has(vehicle_part::wing) && glm::dot(way, handling.ahead) < -0.5) continue;
        handling.push(
            way * (std::abs(power) * fade * part.strength * std::min(1.0, engine.most * handling.mass / total)),
            center_of(part.cell));
    }
}

double top_air_speed(const Handling& handling) {
    // Thrust falls in a line with speed, and drag rises in one.
    double thrust = -0.06 * handling.weight;
    double loss = handling.mass * handling.group.kind->body.linear_damping;
    for (const Engine& engine : std::span(engines).subspan(1)) {
        double total = 0.0;
        for (const VehiclePart& part : handling.craft.of(engine.kind)) {
            const double along = glm::dot(thrust_of(part), Vec3(offset_of(handling.craft.ahead)));
            total += part.strength * (engine.kind == vehicle_part::thruster ? std::max(0.0, along) : std::abs(along));
        }
        total = std::min(total, engine.most * handling.mass);
        thrust += total;
        loss += total / engine.top_speed;
    }
    return std::max(0.0, thrust) / std::max(loss, 1e-9);
}

double wind_angle_share(const Handling& handling) {
    return std::clamp(glm::dot(handling.ahead, glm::normalize(wind_of(handling.world))) / 0.8 + 1.0, 0.0, 1.0);
}

void fill_sails(Handling& handling) {
    const WayRules& rules = way_rules;
    const Moments& sails = handling.craft.sum(vehicle_part::sail);
    if (sails.total <= 0.0 || handling.controls.forward <= 0.0F) return;
    const Vec3 wind = wind_of(handling.world);
    const double blow = glm::length(wind);
    const double heel = std::acos(std::clamp(handling.up.y, -1.0, 1.0));
    const double force =
        std::min(sails.total * std::pow(blow / rules.standard_wind, 2.0), rules.most_sailing * handling.mass) *
        handling.controls.forward * wind_angle_share(handling) * std::max(0.0, 1.0 - heel / rules.spilling_heel);
    handling.push(handling.ahead * (force * std::clamp(1.0 - handling.speed / (1.2 * blow), 0.0, 1.0)) +
                      handling.right * (force * rules.heeling_share * glm::dot(wind / blow, handling.right)),
                  GridPos(sails.center()));
}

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

}  // namespace unmoor
