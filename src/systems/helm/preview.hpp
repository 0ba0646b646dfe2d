#pragma once

#include "systems/helm/helm.hpp"
#include "systems/hulls/trim.hpp"

namespace unmoor {

/// How a helm trims for that actor. In survival it only ballasts, and blocks that are lightened already, by that scale,
/// stay so.
TrimRules trim_rules_for(const Actor& actor, double density_scale = 1.0);

/// Shows a player those cells of the world, and how they would float if they are a boat. For a large build that comes
/// some ticks later. `note` follows their size in the summary.
void preview_build(World& world, Actor& player, std::span<const Cell> cells, const std::string& note = "");
/// Adds what the workers have found out to the previews that are still shown.
void finish_previews(World& world);

/// A sentence to a line, for the helm's screen.
std::string in_lines(std::string_view sentences);

}  // namespace unmoor
