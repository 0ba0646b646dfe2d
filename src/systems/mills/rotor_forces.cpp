#include "systems/mills/rotor_forces.hpp"

#include "systems/fluids/fluid_probe.hpp"
#include "systems/vehicles/handling.hpp"
#include "systems/vehicles/sail_forces.hpp"
#include "systems/weather/weather.hpp"

namespace unmoor {
namespace {

/// Blades are set at 45° as a mill's sails are, and give this share of a wing's strength.
constexpr Sheeting blade_setting{0.79, false};
constexpr double blade_share = 0.75;

/// Sums forces that depend on the speed of the places where they act.
class RotorDriveSum {
public:
    RotorDriveSum(const Group& group, const RotorAxle& axle)
        : group_(group), axle_(axle), turning_(glm::inverse(group.world_inertia())) {}

    /// `damping` is the newtons by which the force changes for each m/s.
    void add(WorldPos at, Vec3 force, Vec3 flow, double damping) {
        const Vec3 arm = at - group_.center();
        add_load(sum_.load, load_at(force, arm), 1.0);
        const Vec3 lever = glm::cross(arm, force) / std::max(glm::length(force), 1e-9);
        stiffness_ += damping * (1.0 / group_.mass.mass + glm::dot(lever, turning_ * lever));
        sum_.flow += flow * damping;
        sum_.radius += glm::length(axle_.spoke_to(at)) * damping;
        weight_ += damping;
    }

    RotorDrive result() const {
        if (weight_ <= 0.0) return {};
        // Taken at the velocity that the tick ends with, the forces cannot overshoot.
        const double implicit = 1.0 / (1.0 + stiffness_ * tick_seconds);
        return {{sum_.load.force * implicit, sum_.load.torque * implicit}, sum_.flow / weight_, sum_.radius / weight_};
    }

private:
    const Group& group_;
    const RotorAxle& axle_;
    Mat3 turning_;
    RotorDrive sum_;
    double stiffness_ = 0.0;
    double weight_ = 0.0;
};

}  // namespace

RotorDrive paddle_drive(const World& world, const Group& group, const RotorAxle& axle) {
    const std::span<const VehiclePart> paddles = group.get<Craft>().of(vehicle_part::paddle);
    if (paddles.empty()) return {};
    RotorDriveSum sum(group, axle);
    FluidProbe probe(world.terrain);
    for (const VehiclePart& paddle : paddles) {
        const WorldPos at = group.record.pose.to_world(center_of(paddle.cell));
        const FluidProbe::Sounding water = probe.sound(at, 1.0);
        if (water.wet <= 0.0) continue;
        const Vec3 flow = probe.flow(water.cell) * double{(*world.content)[water.fluid].current_speed};
        const double damping = paddle.strength * water.wet;
        sum.add(at, (flow - group.velocity_at(at)) * damping, flow, damping);
    }
    return sum.result();
}

RotorDrive blade_drive(const World& world, const Group& rotor, const RotorAxle& axle) {
    const std::span<const VehiclePart> wings = rotor.get<Craft>().of(vehicle_part::wing);
    if (wings.empty()) return {};
    RotorDriveSum sum(rotor, axle);
    const Vec3 wind = wind_of(world);
    for (const VehiclePart& wing : wings) {
        const WorldPos at = rotor.record.pose.to_world(center_of(wing.cell));
        const Vec3 spoke = axle.spoke_to(at);
        if (glm::length(spoke) < 0.1 || world.terrain.fluid(cell_of(at))) continue;
        const Vec3 outward = glm::normalize(spoke);
        Vec3 flow = wind - rotor.velocity_at(at);
        flow -= outward * glm::dot(flow, outward);
        const double speed = glm::length(flow);
        if (speed < 1e-6) continue;
        const double damping = blade_share * wing.strength * speed;
        const Vec3 draw = trimmed_draw(flow / speed, glm::cross(axle.axis, outward), blade_setting);
        sum.add(at, draw * (damping * speed), wind, damping);
    }
    return sum.result();
}

RotorDrive cloth_drive(const World& world, const Group& rotor, const RotorAxle& axle, const physics::Load& load) {
    if (load.force == Vec3(0.0) && load.torque == Vec3(0.0)) return {};
    double radius = 0.0;
    double strength = 1e-9;
    for (const ClothSheet& sheet : rotor.get<Cloth>().sheets(rotor.grid)) {
        for (const ClothPatch& patch : sheet.patches) {
            radius += patch.strength * glm::length(axle.spoke_to(rotor.record.pose.to_world(patch.center)));
            strength += patch.strength;
        }
    }
    return {load, wind_of(world), radius / strength};
}

}  // namespace unmoor
