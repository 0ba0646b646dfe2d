#pragma once

#include "client/client.hpp"
#include "model/gunnery.hpp"
#include "motion/trajectory.hpp"

namespace unmoor {

/// Where the next shot of one gun will fly.
struct GunArc {
    GunSight sight;
    Trajectory flight;
};

/// One that is absent or malformed reads as its default.
GunPose gun_pose_at(const Volume& volume, Cell cell);

/// The arcs of the guns that the player works, as of the latest tick.
std::vector<GunArc> gun_arcs(const Client& client, size_t most = GunSights::most_guns);

}  // namespace unmoor
