#pragma once

#include "sim/world.hpp"

namespace unmoor {

/// Keeps an event for the group's kind, if that listens. `event.group` is filled in.
void tell_kind(World& world, const Group& group, GroupEvent event);
/// Runs the event hooks for all that has been kept, and `end_of_tick` for each group that listens.
void run_group_hooks(World& world);

}  // namespace unmoor
