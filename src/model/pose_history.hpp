#pragma once

#include <deque>

#include "base/pose.hpp"

namespace unmoor {

/// The recent poses of a group, by tick. No poses are added while the group rests.
class PoseHistory {
public:
    /// Ticks must not decrease. A pose after a gap means that the group rested until the tick before.
    void add(u64 tick, const Pose& pose);
    /// Returns the pose at a fractional tick, with `pivot` moving in straight lines. Ticks outside the history are
    /// clamped to it. The history must not be empty.
    Pose at(double tick, GridPos pivot) const;

private:
    struct Entry {
        u64 tick;
        Pose pose;
    };
    std::deque<Entry> entries_;
};

}  // namespace unmoor
