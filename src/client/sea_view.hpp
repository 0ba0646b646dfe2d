#pragma once

#include "client/replica.hpp"
#include "motion/sea.hpp"

// The sea as a client knows it. The surface is at `still_sea_height + exposure.at(x, z) * waves.rise(x, z)`.
namespace unmoor {

/// The waves a fraction `alpha` of the way through the latest tick, which is when `Replica::pose_at` has the groups.
Waves waves_seen(const Replica& replica, double alpha);
/// The exposure round the player. It is 0 until the server has sent it, and it changes seldom: compare it with the last
/// one before uploading it.
ExposureGrid exposure_seen(const Replica& replica);
/// Both together. The replica must outlive it.
Sea sea_seen(const Replica& replica, double alpha);

/// How far (m), up to `most`, a camera can move from `eye` along `direction` and stay `clearance` over the waves. It is
/// `most` where the wind has raised none, and for an eye that is not over them.
double room_over_waves(const Replica& replica, WorldPos eye, Vec3 direction, double most, double clearance);

}  // namespace unmoor
