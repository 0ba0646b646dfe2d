#pragma once

#include "world/site.hpp"

// Under the rule `fuel`, the volumes that joints connect share one budget of power.
namespace unmoor {

namespace rule {
constexpr Rule fuel{"fuel", 0};
}  // namespace rule

inline bool needs_power(const World& world) {
    return world.record.rules[rule::fuel] != 0;
}

/// A block asks for so many watts in this tick, as it does in each in which it works. Returns the share of them that it
/// gets, from 0 to 1, by which it is to slow. Without the rule that is 1. Holding still takes no power. It always gets
/// as much as a hand crank would give. It changes no block, and the order of the calls in a tick does not matter.
double draw_power(const Site& block, double watts);
/// The same, for what has no crank.
double draw_power_or_stall(const Site& block, double watts);
/// What a hand crank makes of the share that `draw_power_or_stall` gave for so many watts.
double cranked_share(double share, double watts);

/// How a budget stood when it was last drawn on.
struct PowerReport {
    /// Watts.
    double asked = 0.0;
    double available = 0.0;
    /// Why there is too little, as a sentence for players. Empty if there is enough.
    std::string_view trouble;
};
/// None unless a block of that group's machine drew power in the last tick.
std::optional<PowerReport> power_report_of(const World& world, VolumeId group);
/// Such as "Power 120 of 400 kW".
std::string power_reading(const PowerReport& report);

void install_power(Registry& registry);

}  // namespace unmoor
