#pragma once

#include "systems/power/sources.hpp"

// Engines and burners: their fuel, their screen and their signals.
namespace unmoor {

/// Whether it has fuel in its fire, in its slots or in a chest that it may take from. It changes nothing.
bool can_burn(const Site& firebox, const SourceState& state);
/// Gives so many watts for this tick, out of its fuel if the rule asks for that. Call it with 0 for one that cannot
/// burn, which then waits before it searches again. The caller settles the state.
void burn_fuel(Site& firebox, SourceState& state, double watts);
/// The joules in its fire and its slots.
double fuel_energy_in(const World& world, const Volume& volume, Cell cell);

/// Has the burners of a group's machine give so many watts in this tick, as far as they can. Returns the most that they
/// could give, or none if it has no burner.
std::optional<double> fire_burners(World& world, VolumeId group, double watts);

void install_fireboxes(Registry& registry);

}  // namespace unmoor
