#pragma once

#include <deque>

#include "base/pose.hpp"

namespace unmoor {

/// The recent poses of a group, by tick. A group that rests adds none.
class PoseHistory {
public:
    /// Ticks must not decrease. A pose after a gap means that the group rested until the tick before.
    void add(u64 tick, const Pose& pose);
    /// The pose at a moment between ticks, with `pivot` moving in straight lines. Before the first pose and after
    /// the last it is that pose. There must be one.
    Pose at(double tick, GridPos pivot) const;

private:
    struct Entry {
        u64 tick;
        Pose pose;
    };
    std::deque<Entry> entries_;
};

}  // namespace unmoor
