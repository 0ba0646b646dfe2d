#pragma once

#include "sim/world.hpp"

namespace unmoor {

// When groups are judged, and what becomes of the verdict.

/// A group that bears load is to be judged, as soon as no judgement of it is running.
void doubt(World& world, Group& group);
/// Applies the verdicts that are due, and hands the groups that are in doubt to the workers.
void judge_loads(World& world);

}  // namespace unmoor
