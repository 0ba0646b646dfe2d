#pragma once

#include "client/replica.hpp"
#include "model/waves.hpp"

// The sea as a client knows it. The surface is at `still_sea_height + exposure.at(x, z) * waves.rise(x, z)`.
namespace unmoor {

/// The waves a fraction `alpha` of the way through the latest tick, which is when `Replica::pose_at` has the groups.
Waves waves_seen(const Replica& replica, double alpha);
/// The exposure round the player. It is 0 until the server has sent it, and it changes seldom: compare it with the last
/// one before uploading it.
ExposureGrid exposure_seen(const Replica& replica);

}  // namespace unmoor
