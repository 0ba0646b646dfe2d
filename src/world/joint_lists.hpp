#pragma once

#include <map>
#include <set>
#include <tuple>

#include "sim/records.hpp"

namespace unmoor {

struct LiveJoint {
    JointRecord record;
    physics::LinkId link{};
    bool is_touched = false;
};

struct JointLists {
    TrackedMap<JointId, LiveJoint> all;
    /// Each end, by its volume and the x of its block.
    std::set<std::tuple<VolumeId, i32, JointId>> ends;
    /// Those with a motor or a winch that runs.
    std::set<JointId> running;
};

}  // namespace unmoor
