#pragma once

#include "world/site.hpp"
#include "world/world.hpp"

namespace unmoor {

// What lights a block, and what a flame does on its turn.

/// Odds are a block's, and chances are for each turn.
struct FireRules {
    int least_turn_ticks = 30;
    int most_turn_ticks = 40;
    double ageing = 1.0 / 3.0;
    double rain_chance = 0.2;
    double rain_chance_per_age = 0.03;
    /// With no fuel, a flame that is older than this goes out.
    int starving_age = 3;
    /// Burn odds are out of these.
    double sideways_odds = 300.0;
    double upright_odds = 250.0;
    double humid_odds = -50.0;
    /// What burns away is replaced by fire with the chance `flare / (age + flare_age)`.
    double flare = 5.0;
    double flare_age = 10.0;
    /// An open spot catches with the chance `(ignite odds + spread) / (age + spread_age) / spread_odds` over the
    /// levels that it lies above the flame.
    double spread = 54.0;
    double spread_age = 30.0;
    double spread_odds = 100.0;
    int spread_rise = 4;
    /// That a new flame is older than the one that lit it, and that a flame on a group tries to light the world.
    double older_child = 0.2;
    double leap = 0.25;
    /// For a block that only its group's kind makes flammable.
    int usual_ignite_odds = 5;
    int usual_burn_odds = 20;
};
constexpr FireRules fire_rules;

/// Whether a block caught. The flame goes in the open spot beside it that faces `toward`, or else on top, or else in
/// any. One that has fire beside it already catches only `again`. TNT is lit, and a loaded cannon fires. It is the
/// doing of the site's agent.
bool ignite(const Site& block, std::optional<Face> toward = std::nullopt, bool again = false);
/// Lights every block of a volume whose middle is that near to a point. Returns how many caught.
int ignite_near(World& world, VolumeId id, WorldPos point, double radius, const Agent& by = {});

/// The turn of a flame. All around it is loaded.
void burn(Site& spot, Flame flame);

}  // namespace unmoor
