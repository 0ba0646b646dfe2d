#pragma once

#include "model/events.hpp"
#include "world/block_state_events.hpp"
#include "world/world.hpp"

namespace unmoor {

/// A component of a world that has a server: what has happened since the server last sent, in order.
struct EventQueue {
    std::vector<Event> events;
    /// These are only sent: no move, chart or body depends on them.
    std::vector<StatesSwapped> swapped;
};

/// Has the events of the world's stream that clients hear of put into its queue from now on.
void queue_events(World& world);

inline const std::vector<Event>& queued_events(const World& world) {
    return world.get<EventQueue>().events;
}

}  // namespace unmoor
