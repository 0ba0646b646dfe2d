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

/// In the grid: it pushes away from where it faces.
Vec3 thrust_of(const VehiclePart& part) {
    return Vec3(offset_of(opposite(part.facing)));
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

}  // namespace unmoor
