#pragma once

#include "systems/structure/judging.hpp"
#include "world/world.hpp"

namespace unmoor {

// When groups are judged, and what becomes of the verdict.

/// A snapshot, whose cost follows the number of bricks.
LoadCase load_case_of(const World& world, const Group& group);

/// Whether what lies on a group or hangs from it loads it. Wreckage bears only its own weight.
bool carries_loads(const Group& group);
/// Has a group judged because what it carries has changed. However often that is, it is judged at most twice a second,
/// and a large one more rarely.
void note_changed_load(World& world, VolumeId id);

/// Applies the verdicts that are due, and hands the groups that wait for a load check to the workers.
void judge_loads(World& world);
/// Has groups judged when they lose blocks, come to rest or take in fluid.
void install_load_checks(Registry& registry);

}  // namespace unmoor
