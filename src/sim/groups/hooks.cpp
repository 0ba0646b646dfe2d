#include "sim/groups/hooks.hpp"

namespace unmoor {

void tell_kind(World& world, const Group& group, GroupEvent event) {
    if (!group.kind->on_event) return;
    event.group = group.record.id;
    if (event.what == GroupEvent::What::joined) world.listening.insert(event.group);
    if (event.what == GroupEvent::What::left) world.listening.erase(event.group);
    world.group_events.emplace_back(group.kind, std::move(event));
}

void run_group_hooks(World& world) {
    for (const VolumeId id : world.listening) tell_kind(world, world.groups.at(id), {GroupEvent::What::end_of_tick});
    // What the hooks themselves cause is told in the next tick.
    for (const auto& [kind, event] : std::exchange(world.group_events, {})) kind->on_event(world, event);
}

}  // namespace unmoor
