#include "server/event_queue.hpp"

namespace unmoor {

namespace {

template <class... Kinds>
void queue_each(Registry& registry, std::vector<std::variant<Kinds...>>& queue) {
    (registry.listen<Kinds>([&queue](World&, Kinds& event) { queue.emplace_back(event); }), ...);
}

}  // namespace

void queue_events(World& world) {
    if (!world.components.find<EventQueue>()) queue_each(world.registry, world.get<EventQueue>().events);
}

}  // namespace unmoor
