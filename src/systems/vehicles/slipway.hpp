#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Metres: how far a boat is hauled at most, how much higher than its keel the ground on the way may be, and how much
/// lower the water.
struct SlipwayRules {
    int reach = 32;
    int rise = 2;
    int drop = 12;
};
constexpr SlipwayRules slipway_rules;

/// The shortest way over the ground, and around other groups, to water in which a group floats clear of the bottom. It
/// is a list of places for the centre of mass, each straight above, below or beside the last. The group is turned by
/// `upright` all the way, and `waterline` is a height in its grid.
Result<std::vector<WorldPos>> find_slipway(World& world, const Group& group, const Quat& upright, double waterline,
                                           const Agent& by);

}  // namespace unmoor
