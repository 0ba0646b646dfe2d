#pragma once

#include "systems/structure/verdict.hpp"
#include "world/world.hpp"

// The warning that a build gives before it fails.
namespace unmoor {

/// A build that creaks is judged again after this many ticks.
constexpr u64 creak_ticks = 16;

/// The ticks for which a build that fails creaks first. They are none under a gross overload, or if it has lost its
/// last support.
u64 warning_ticks(const Verdict& verdict);

/// The blocks that are near failing creak. Those that are overloaded also crack and shed dust, if `by` may harm them.
void creak(World& world, VolumeId volume, const Verdict& verdict, const Agent& by, Access access);

}  // namespace unmoor
