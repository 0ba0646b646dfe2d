#pragma once

#include <deque>

#include "client/gait.hpp"
#include "model/entity_view.hpp"

namespace unmoor {

/// The client's copy of a creature or a dropped item. It runs as far behind the server as the groups do, so that it
/// keeps its place on a deck.
class EntityCopy {
public:
    explicit EntityCopy(const EntityView& first) : now(first), earlier(first) {}

    void add(u64 tick, const EntityView& view) { coming_.emplace_back(tick, view); }
    /// Moves on to that moment, in the server's ticks.
    void advance(double tick);
    /// A group has gone, which lay at that pose. Every place on it becomes that place in the world.
    void leave_frame(VolumeId group, const Pose& pose);

    /// At the client's latest tick, and the one before.
    EntityView now;
    EntityView earlier;
    Gait gait;
    /// Whether a foot came down in the latest tick.
    bool strode = false;
    /// Since it came into view, and since it died.
    int ticks = 0;
    int ticks_dead = 0;

private:
    /// The last that has been reached.
    EntityView reached_ = now;
    std::deque<std::pair<u64, EntityView>> coming_;
};

/// Part of the way from one view to the next. Across a change of frame, it is the next.
EntityView blend(const EntityView& from, const EntityView& to, double t);

}  // namespace unmoor
