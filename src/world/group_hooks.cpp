#include "world/group_hooks.hpp"

#include "world/mods.hpp"

namespace unmoor {

bool is_heard(const World& world, const Group& group, GroupEvent::What what) {
    return group.kind->on_event || (world.options.mods && world.options.mods->hears(what));
}

void tell_kind(World& world, const Group& group, GroupEvent event) {
    if (!is_heard(world, group, event.what)) return;
    event.group = group.record.id;
    world.group_events.emplace_back(group.kind, std::move(event));
}

void run_group_hooks(World& world) {
    Mods* const mods = world.options.mods.get();
    for (const VolumeId id : world.groups_hearing_ticks) {
        tell_kind(world, world.groups.at(id), {GroupEvent::What::end_of_tick});
    }
    // What the hooks themselves cause is told in the next tick.
    for (const auto& [kind, event] : std::exchange(world.group_events, {})) {
        if (kind->on_event) kind->on_event(world, event);
        world.emit(event);
    }
    if (mods) mods->act(world);
}

}  // namespace unmoor
