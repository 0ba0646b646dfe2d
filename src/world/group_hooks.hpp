#pragma once

#include "world/world.hpp"

namespace unmoor {

/// Whether its kind or a mod listens.
bool is_heard(const World& world, const Group& group, GroupEvent::What what);

/// Keeps an event for those who listen. `event.group` is filled in.
void tell_kind(World& world, const Group& group, GroupEvent event);
/// Runs the event hooks for all that has been kept and puts it on the event stream, and `end_of_tick` for each group
/// that listens. Then mods act.
void run_group_hooks(World& world);

}  // namespace unmoor
