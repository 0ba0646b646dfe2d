#include "server/event_queue.hpp"

namespace unmoor {

namespace {

template <class... Kinds>
void queue_each(Registry& registry, std::vector<std::variant<Kinds...>>& queue) {
    (registry.listen<Kinds>([&queue](World&, Kinds& event) { queue.emplace_back(event); }), ...);
}

}  // namespace

void queue_events(World& world) {
    if (world.components.find<EventQueue>()) return;
    queue_each(world.registry, world.get<EventQueue>().events);
    world.registry.listen<StatesSwapped>(
        [](World& own, StatesSwapped& event) { own.get<EventQueue>().swapped.push_back(event); });
}

}  // namespace unmoor
