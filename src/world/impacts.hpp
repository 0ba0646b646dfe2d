#pragma once

#include "world/world.hpp"

// Impacts are heard and seen here. The damage that they do is in `systems/impacts`.
namespace unmoor {

/// The default of `GroupKind::thud`: the sound of the block's material, louder and dustier with the blow's energy and
/// deeper with its mass.
Thud thud_by_material(const BlockState& block, const physics::Impact& impact);

/// Tells the impacts of the latest step to the kinds of both groups, and makes their thuds and dust.
void report_impacts(World& world);

}  // namespace unmoor
