#include "systems/hulls/state.hpp"
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/pilot.hpp"
#include "systems/vehicles/thrust.hpp"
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
                                         {vehicle_part::air_propeller, air_propeller_top_speed, 9.0},
                                         {vehicle_part::thruster, 110.0, 15.0}}};

/// In the grid: it pushes away from where it faces.
Vec3 thrust_of(const VehiclePart& part) {
    return Vec3(offset_of(opposite(part.facing)));
}

const Engine& engine_of(PartKind kind) {
    return *std::ranges::find(engines, kind, &Engine::kind);
}

/// The share of their strength that the engines of one kind give, so that a light craft stays under `Engine::most`.
double governed_share(const Handling& handling, PartKind kind) {
    double total = 1e-9;
    for (const VehiclePart& part : handling.craft.of(kind)) total += is_lifting_engine(part) ? 0.0 : part.strength;
    return handling.craft.power_share * std::min(1.0, engine_of(kind).most * handling.mass / total);
}

/// The newtons that an engine gives at a power from -1 to 1, along `way`, while it moves at `flow` through its fluid.
double thrust_with(const VehiclePart& part, double power, Vec3 way, Vec3 flow) {
    return power * thrust_at(part, glm::dot(flow, way) * glm::sign(power));
}

/// The N for a `way` of 1 or -1 along its length, from the engines of one kind.
double thrust_of_kind(const Handling& handling, PartKind kind, double way) {
    double total = 0.0;
    for (const VehiclePart& part : handling.craft.of(kind)) {
        const double along = way * glm::dot(thrust_of(part), Vec3(offset_of(handling.craft.ahead)));
        total += part.strength * (kind == vehicle_part::thruster ? std::max(0.0, along) : std::abs(along));
    }
    return total * governed_share(handling, kind);
}

/// Where the engines in air are, that push along its length or across it.
struct EngineLayout {
    bool has_left = false;
    bool has_right = false;
    bool has_sideways = false;
    /// N·m to the left, at full throttle.
    double torque = 0.0;
};

EngineLayout layout_of(const Handling& handling) {
    EngineLayout layout;
    for (const Engine& engine : std::span(engines).subspan(1)) {
        const double share = governed_share(handling, engine.kind);
        for (const VehiclePart& part : handling.craft.of(engine.kind)) {
            if (axis_of(part.facing) != axis_of(handling.craft.ahead)) {
                layout.has_sideways |= axis_of(part.facing) != 1;
                continue;
            }
            const double out = glm::dot(handling.arm_to(center_of(part.cell)), handling.right);
            layout.has_left |= out < -least_steering_arm;
            layout.has_right |= out > least_steering_arm;
            layout.torque += out * part.strength * share;
        }
    }
    return layout;
}

/// The share of the throttle that the pilot's help lets a hovering craft have.
double safe_throttle(const Handling& handling, const EngineLayout& layout) {
    // Engines that tip it are eased, from 11° of tilt to a quarter at 26°.
    const double upright = std::clamp((handling.up.y - 0.87) / 0.11, 0.25, 1.0);
    if (is_helicopter(handling) || handling.craft.has(vehicle_part::rudder) || layout.has_sideways ||
        (layout.has_left && layout.has_right)) {
        return upright;
    }
    // Only the helm steers it, so it goes no faster than that can hold its course against a lopsided drag.
    const double strain = std::abs(glm::dot(handling.load.torque, handling.up)) / most_nudging_torque(handling);
    return upright * std::clamp((0.9 - strain) / 0.3, 0.05, 1.0);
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

double governed_share_of(const Handling& handling, PartKind kind) {
    return governed_share(handling, kind);
}

double thrust_at(const VehiclePart& part, double speed) {
    return part.strength * std::clamp(1.0 - speed / engine_of(part.kind).top_speed, 0.0, 1.0);
}

void run_water_propellers(Handling& handling) {
    const double share = governed_share(handling, vehicle_part::propeller);
    for (const VehiclePart& part : handling.craft.of(vehicle_part::propeller)) {
        const double power = power_of(handling.group, handling.craft, part);
        if (power == 0.0 || !handling.is_wet(part.cell)) continue;
        const Vec3 way = handling.group.record.pose.rotation * thrust_of(part);
        const Vec3 arm = handling.arm_to(center_of(part.cell));
        if (handling.craft.has(vehicle_part::wing) && power * glm::dot(way, handling.ahead) < -0.5) continue;
        handling.push_at_arm(way * (share * thrust_with(part, power, way, handling.velocity_at_arm(arm))), arm);
    }
}

EngineControls run_air_engines(Handling& handling, Vec3 wind, bool is_steered) {
    EngineControls controls;
    const EngineLayout layout = is_steered ? layout_of(handling) : EngineLayout();
    const bool is_plane = handling.craft.has(vehicle_part::wing) && !handling.hovers;
    // Engines on both sides turn a hovering craft on the spot. Others are only ever held back.
    const bool pivots = layout.has_left && layout.has_right && !is_plane;
    const double eased = is_steered && !is_plane ? safe_throttle(handling, layout) : 1.0;
    for (const Engine& engine : std::span(engines).subspan(1)) {
        const double share = governed_share(handling, engine.kind);
        for (const VehiclePart& part : handling.craft.of(engine.kind)) {
            if (is_lifting_engine(part)) continue;
            const Vec3 way = handling.group.record.pose.rotation * thrust_of(part);
            const bool is_lengthwise = axis_of(part.facing) == axis_of(handling.craft.ahead);
            const bool is_sideways = !is_lengthwise && axis_of(part.facing) != 1;
            double power = is_steered && is_sideways ? 0.0 : eased * power_of(handling.group, handling.craft, part);
            // It does not drive a plane backward.
            if (is_plane && power * glm::dot(way, handling.ahead) < -1e-3 && is_lengthwise) power = 0.0;
            if (power == 0.0 && !is_steered) continue;
            if (engine.kind == vehicle_part::air_propeller && handling.is_wet(part.cell)) continue;
            const Vec3 arm = handling.arm_to(center_of(part.cell));
            const Vec3 flow = handling.velocity_at_arm(arm) - wind;
            const double thrust = share * thrust_with(part, power, way, flow);
            handling.push_at_arm(way * thrust, arm);
            if (!is_steered || (!is_lengthwise && !is_sideways)) continue;
            Control control{load_at(way, arm), std::min(0.0, -thrust), std::max(0.0, -thrust)};
            if (is_sideways || pivots) {
                const double back = engine.kind == vehicle_part::thruster ? 0.0 : -1.0;
                control.least = share * thrust_with(part, back, way, flow) - thrust;
                control.most = share * thrust_with(part, 1.0, way, flow) - thrust;
            }
            (is_sideways ? controls.sideways : controls.lengthwise).push_back(control);
        }
    }
    return controls;
}

double thrust_toward(const Handling& handling, double way) {
    return thrust_of_kind(handling, vehicle_part::air_propeller, way) +
           thrust_of_kind(handling, vehicle_part::thruster, way) + air_thrust_of(handling).newtons;
}

double lopsided_torque(const Handling& handling) {
    const EngineLayout layout = layout_of(handling);
    return layout.has_left == layout.has_right || layout.has_sideways ? 0.0 : std::abs(layout.torque);
}

double top_air_speed(const Handling& handling) {
    // Thrust falls in a line with speed, and drag rises in one.
    double thrust = -0.06 * handling.weight;
    double loss = handling.mass * handling.group.kind->body.linear_damping;
    for (const Engine& engine : std::span(engines).subspan(1)) {
        const double total = thrust_of_kind(handling, engine.kind, 1.0);
        thrust += total;
        loss += total / engine.top_speed;
    }
    const AirThrust own = air_thrust_of(handling);
    return std::max(0.0, thrust + own.newtons) / std::max(loss + own.loss, 1e-9);
}

}  // namespace unmoor
