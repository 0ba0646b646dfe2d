#pragma once

#include <functional>
#include "systems/vehicles/cloth.hpp"
#include "world/world.hpp"

namespace unmoor {

// What the wind does to cloth. Angles are in radians. A "draw" is a force as a share of a patch's strength in that
// wind.

/// How a sail may be sheeted.
struct Sheeting {
    /// The least angle between the sail and the way that it drives.
    double closest = 0.0;
    /// A sail that the wind gets behind flaps and gives nothing. Otherwise it is taken aback, and brakes.
    bool luffs = true;
    /// Of the angle at which the wind fills it, the share at which it is trimmed. A sail that is eased pulls more
    /// nearly ahead.
    double attack_share = 1.0;
};

/// The draw of a sail that is trimmed to drive `ahead` in a wind that blows along `flow`. Both have length 1. It is
/// square to the sail, so it never points into the wind.
Vec3 trimmed_draw(Vec3 flow, Vec3 ahead, const Sheeting& sheeting);
/// The draw of a patch that stays as it was built, in the grid's axes.
Vec3 fixed_draw(Vec3 flow, const ClothPatch& patch);

/// Gives the force on a patch, over its strength, from its apparent wind over the standard wind, in the grid's axes.
using DrawRule = std::function<Vec3(const ClothPatch& patch, Vec3 flow)>;

/// The load on all of a group's sheets, in the world's axes. Each patch meets the wind less its own velocity, and less
/// what the sheets to windward take. `share` of each patch's strength counts.
physics::Load wind_load(const World& world, const Group& group, Vec3 wind, double share, const DrawRule& rule);

/// The share of the sails' load that is left when enough wind has been spilled to keep a group on its feet. The load is
/// taken about its centre of mass.
double unspilled_share(const World& world, const Group& group, const physics::Load& load);

}  // namespace unmoor
