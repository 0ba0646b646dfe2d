#pragma once

#include "systems/structure/judging.hpp"
#include "world/world.hpp"

namespace unmoor {

// When groups are judged, and what becomes of the verdict.

/// A snapshot, whose cost follows the number of bricks.
LoadCase load_case_of(const World& world, const Group& group);

/// A group that bears load is to be judged, as soon as no judgement of it is running.
void queue_load_check(World& world, Group& group);
/// Applies the verdicts that are due, and hands the groups that wait for a load check to the workers.
void judge_loads(World& world);

}  // namespace unmoor
