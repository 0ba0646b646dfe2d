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
    /// Advances to `tick`, a moment in the server's ticks.
    void advance(double tick);
    /// Call it when a group that lay at `pose` is gone. It moves every position on that group into the world's frame.
    void leave_frame(VolumeId group, const Pose& pose);

    /// The state at the client's latest tick, and at the one before.
    EntityView now;
    EntityView earlier;
    Gait gait;
    /// Whether a foot came down in the latest tick.
    bool strode = false;
    /// Ticks since the entity came into view, and since it died.
    int ticks = 0;
    int ticks_dead = 0;

private:
    /// The latest view from the server whose tick has been reached.
    EntityView reached_ = now;
    std::deque<std::pair<u64, EntityView>> coming_;
};

/// Interpolates between two views. If their frames differ, it returns `to`.
EntityView blend(const EntityView& from, const EntityView& to, double t);

}  // namespace unmoor
