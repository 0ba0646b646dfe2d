#pragma once

#include <span>

#include "base/pose.hpp"

namespace unmoor {

/// Something that the pilot's help can set, such as the flaps of a wing or the power of a rotor. Settings are newtons.
struct Actuator {
    /// What each newton gives: lift (N), and rolling and pitching torque (N·m).
    Vec3 effect{0.0};
    double least = 0.0;
    double most = 0.0;
    /// Where it would rather be, and after `allocate_controls` where it is to be.
    double setting = 0.0;
};

/// Control allocation: sets the actuators, each within its limits, so that their effects add up to `wanted` as nearly
/// as they can. It minimises the squared errors times `weights`, plus each actuator's squared change over its range.
void allocate_controls(std::span<Actuator> actuators, Vec3 wanted, Vec3 weights);

}  // namespace unmoor
