#pragma once

#include "world/chalk.hpp"

// Drawing the boxes that limit what assembles, and having them follow their builds.
namespace unmoor {

/// Puts `after` in the place of `before`, of which either may be empty. The agent must be free to assemble both, unless
/// `before` is their own. A player's oldest box goes when they draw one too many.
Result<> redraw_chalk_box(World& world, const Agent& by, const CellBox& before, const CellBox& after);

void install_chalk_boxes(Registry& registry);

}  // namespace unmoor
