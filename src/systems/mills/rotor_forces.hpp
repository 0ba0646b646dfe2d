#pragma once

#include "systems/vehicles/craft.hpp"

// What wind and water do to the wings and paddles of a rotor.
namespace unmoor {

namespace vehicle_part {
constexpr PartKind paddle{"paddle"};
}  // namespace vehicle_part

/// A hinge, in the world's axes.
struct RotorAxle {
    WorldPos point;
    Vec3 axis{0.0, 1.0, 0.0};

    /// Square to the axis, from it to a place.
    Vec3 spoke_to(WorldPos at) const { return (at - point) - axis * glm::dot(at - point, axis); }
};

struct RotorDrive {
    /// About the rotor's centre of mass.
    physics::Load load;
    /// The mean velocity of the wind or the water at the parts that it drives.
    Vec3 flow{0.0};
    /// Their mean distance from the axle, in metres. It is 0 if there are none.
    double radius = 0.0;
};

/// Paddles in water, each of which resists any motion through it. Without an axle, `radius` means nothing.
RotorDrive paddle_drive(const World& world, const Group& group, const RotorAxle& axle = {});
/// Wings as the blades of a turbine.
RotorDrive blade_drive(const World& world, const Group& rotor, const RotorAxle& axle);
/// Its cloth, given the load that the wind has put on that.
RotorDrive cloth_drive(const World& world, const Group& rotor, const RotorAxle& axle, const physics::Load& load);

}  // namespace unmoor
