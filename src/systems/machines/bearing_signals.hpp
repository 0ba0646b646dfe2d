#pragma once

#include "world/site.hpp"

// The panel and the signals of a bearing.
namespace unmoor {

/// What its panel makes of the speed and the torque that suit its rotor.
struct BearingTuning {
    double speed = 1.0;
    double torque = 1.0;
    /// It has no brake.
    bool coasts = false;
};
BearingTuning tuning_of_bearing(const Site& bearing);

void install_bearing_signals(Registry& registry);

}  // namespace unmoor
