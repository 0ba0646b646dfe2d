#pragma once

#include <map>
#include <set>
#include <tuple>
#include "base/types.hpp"
#include "model/vehicle.hpp"
#include "physics/joints_and_wheels.hpp"
#include "world/records.hpp"
#include "world/tracked_map.hpp"

namespace unmoor {

struct LiveJoint {
    JointRecord record;
    physics::JointHandle link{};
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
