#pragma once

#include "world/world.hpp"

// The cars that couplers join are driven and braked as one train.
namespace unmoor {

/// m/s² by which a train's brakes slow it.
constexpr double train_braking = 3.0;
/// m/s: a motor bogie's top speed until it is set.
constexpr double usual_top_speed = 10.0;

/// A component of a car: what its train did in the last tick in which it was awake.
struct TrainReadings {
    int cars = 1;
    /// kg.
    double mass = 0.0;
    /// m/s: the mean of its cars, by their mass.
    double speed = 0.0;
    double top_speed = usual_top_speed;
    bool has_motor = false;
    /// A bogie's panel or its input has the brakes on.
    bool is_hand_braked = false;
    /// The least share of its power that a motor got.
    double power_share = 1.0;
};

void install_train_driving(Registry& registry);

}  // namespace unmoor
