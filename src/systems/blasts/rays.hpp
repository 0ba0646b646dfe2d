#pragma once

#include "systems/blasts/blast.hpp"
#include "world/world.hpp"

namespace unmoor {

// What a blast reaches, past the blocks of every volume that are in its way.

struct RayRules {
    /// Rays leave through the points on the surface of a cube that is so many points a side.
    int lattice = 16;
    /// Of the radius.
    double least_strength = 0.7;
    double most_strength = 1.3;
    /// Metres, and what one costs: always, and in a block by `(resistance + padding) * step`.
    double step = 0.3;
    double step_cost = 0.225;
    double padding = 0.3;

    /// Metres.
    double reach(double radius) const { return radius * most_strength / step_cost * step; }
};
constexpr RayRules ray_rules;

/// The cells of the world that its rays get into, empty ones too. Sorted.
std::vector<Cell> cells_reached(const World& world, const Blast& blast, Random& random);
/// The share of a box that can be seen from a point.
double share_in_sight(const World& world, const WorldBounds& body, WorldPos from);

}  // namespace unmoor
