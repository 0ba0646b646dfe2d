
#include <ranges>
#include "systems/vehicles/craft.hpp"
#include "systems/vehicles/craft_power.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/wired_parts.hpp"
#include "world/world.hpp"

namespace unmoor {
namespace {

/// Accelerations are in m/s².
struct DrivingRules {
    /// The m/s that each gear goes up to, and the share of a wheel's strength that it gives.
    std::array<double, 4> tops{5.0, 10.0, 16.0, top_wheel_speed};
    std::array<double, 4> ratios{1.0, 0.55, 0.4, 0.28};
    double most_pull = 9.0;
    double braking = 9.0;
    double coasting = 1.0;
    double cornering = 7.0;
    /// Radians.
    double lock = 0.65;
    /// Under this speed (m/s) it counts as standing.
    double standing = 0.6;
    /// Seconds to rise from the ground, or to kneel.
    double rising = 0.8;
};
constexpr DrivingRules driving_rules;

double ride_height(const Steering& steering) {
    return std::lerp(tyre_radius, physics::wheel_rules.longest, steering.stance);
}

void shift_gear(Steering& steering, double speed) {
    const auto& tops = driving_rules.tops;
    steering.gear = std::min<u8>(steering.gear, tops.size() - 1);
    if (steering.gear + 1U < tops.size() && speed > 0.9 * tops[steering.gear]) ++steering.gear;
    if (steering.gear > 0 && speed < 0.7 * tops[steering.gear - 1]) --steering.gear;
}

/// Someone who steers a vehicle that lies on its side or its roof rocks it back.
void right_itself(Handling& handling) {
    if (handling.up.y > 0.7 || handling.on_wheels || std::abs(handling.controls.right) < 0.5F ||
        glm::length(handling.velocity) > 4.0) {
        return;
    }
    const Vec3 axis = handling.up.y < -0.9 ? handling.ahead : glm::normalize(glm::cross(handling.up, Vec3(0, 1, 0)));
    if (glm::dot(handling.group.record.velocity.spin, axis) > 1.2) return;
    handling.load.torque += axis * (handling.weight * glm::length(bounds_of(handling.group.grid.bounds()).half_size()));
}

/// Of the circle that leads a trailer to what tows it; positive to the left.
double curve_to_follow(const Handling& handling) {
    const Vec3 way = handling.craft.towed_toward->first - handling.group.center();
    return -2.0 * glm::dot(way, handling.right) / std::max(glm::dot(way, way), 1.0);
}

/// A trailer brakes when it gains on what tows it.
bool overruns(const Handling& handling, double speed) {
    const auto& [place, velocity] = *handling.craft.towed_toward;
    return std::abs(speed) > glm::length(velocity) + driving_rules.standing;
}

/// Changes the orders of the wheels that have wires. While one of those drives, the others roll.
void follow_wheel_wires(const Handling& handling, const Steering& steering, Craft& craft) {
    const DrivingRules& rules = driving_rules;
    const auto count = static_cast<double>(craft.wheel_orders.size());
    const bool is_driven = has_wired_throttle(handling.group, craft, vehicle_part::wheel);
    const bool is_braked = craft.orders.value_or(DriverInput()).up > 0.0F;
    for (size_t index = 0; index < craft.wheel_orders.size(); ++index) {
        physics::WheelInput& order = craft.wheel_orders[index];
        const VehiclePart& wheel = craft.of(vehicle_part::wheel)[index];
        if (is_driven && !is_braked) order.brake = 0.0;
        const WiredPart* wired = wired_part_at(handling.group, wheel.cell);
        if (!wired) continue;
        if (wired->steer) order.steer = -rules.lock * *wired->steer;
        if (!wired->throttle) continue;
        const double throttle = is_braked ? 0.0 : *wired->throttle;
        const double speed = index < handling.wheels.size() ? handling.wheels[index].speed * glm::sign(throttle) : 0.0;
        const double top = throttle > 0.0 ? rules.tops[steering.gear] : rules.tops[0];
        order.drive = throttle * rules.ratios[steering.gear] * std::clamp((top - speed) * 2.0, 0.0, 1.0) *
                      std::min<double>(wheel.strength, handling.mass * rules.most_pull / count);
    }
}

}  // namespace

void drive_wheels(World& world, Handling& handling, Steering& steering, Craft& craft) {
    const DrivingRules& rules = driving_rules;
    const std::vector<physics::WheelDef>& mounts = craft.wheels.wheels;
    const auto station = [&](const physics::WheelDef& wheel) { return glm::dot(wheel.mount.xyz, craft.wheels.ahead); };
    const auto [rear, front] = std::ranges::minmax(mounts | std::views::transform(station));
    const auto rolling = std::ranges::find_if(handling.wheels, &physics::WheelState::grounded);
    const double speed = rolling == handling.wheels.end() ? handling.speed : rolling->speed;
    const double throttle = handling.controls.forward;
    const bool stands = std::abs(speed) < rules.standing;
    const bool flies = craft.has(vehicle_part::wing) || handling.hovers;

    const bool is_towed = !handling.manned && craft.towed_toward;
    const bool kneels =
        !handling.manned && !is_towed && stands && !has_wired_throttle(handling.group, craft, vehicle_part::wheel);
    steering.stance = std::clamp(steering.stance + (kneels ? -tick_seconds : tick_seconds) / rules.rising, 0.0, 1.0);
    shift_gear(steering, speed);
    const bool idles = std::abs(throttle) < 0.05;
    const bool brakes = is_towed ? overruns(handling, speed)
                                 : !handling.manned || (craft.orders.value_or(DriverInput()).up > 0.0F && !flies) ||
                                       (stands ? idles : throttle * speed < 0.0);
    const double top = throttle > 0.0 ? rules.tops[steering.gear] : rules.tops[0];
    const double pull = throttle * rules.ratios[steering.gear] * std::clamp((top - std::abs(speed)) * 2.0, 0.0, 1.0);
    const double tightest =
        std::min(std::tan(rules.lock) / std::max(front - rear, 1.0), rules.cornering / std::max(speed * speed, 1.0));
    const double curvature =
        is_towed ? std::clamp(curve_to_follow(handling), -tightest, tightest) : -handling.controls.right * tightest;
    const double even_load = handling.mass / static_cast<double>(mounts.size());
    const auto gripping = std::max<i64>(std::ranges::count_if(handling.wheels, &physics::WheelState::grounded), 1);
    for (size_t index = 0; index < mounts.size(); ++index) {
        const double strength = std::min<double>(craft.of(vehicle_part::wheel)[index].strength,
                                                 handling.mass * rules.most_pull / static_cast<double>(gripping));
        craft.wheel_orders[index] = {ride_height(steering), std::atan(curvature * (station(mounts[index]) - rear)),
                                     brakes ? 0.0 : pull * strength,
                                     even_load * (brakes  ? rules.braking
                                                  : idles ? rules.coasting
                                                          : 0.0)};
    }
    if (handling.group.find<WiredParts>()) follow_wheel_wires(handling, steering, craft);
    power_wheels(world, handling, craft);
    world.space.set_wheel_inputs(handling.group.body, craft.wheel_orders);
    right_itself(handling);
}

void park_wheels(World& world, const Group& group, Craft& craft) {
    const size_t count = craft.wheels.wheels.size();
    craft.wheel_orders.assign(count, {.height = ride_height(group.get<Steering>()),
                                      .brake = driving_rules.braking * group.mass.mass / static_cast<double>(count)});
    world.space.set_wheel_inputs(group.body, craft.wheel_orders);
}

}  // namespace unmoor
