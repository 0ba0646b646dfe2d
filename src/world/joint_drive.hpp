#pragma once

#include "world/records.hpp"

namespace unmoor {

/// An event: a motor or a winch is about to run for a tick. Listeners may slow it.
struct JointDriveRequest {
    const JointRecord& joint;
    /// Of its speed, from 0 to 1.
    double share = 1.0;
};

}  // namespace unmoor
