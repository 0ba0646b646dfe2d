#pragma once

#include "client/replica.hpp"
#include "mesh/figures.hpp"
#include "model/gunnery.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws the barrels that have been aimed, which are no part of their blocks' meshes.
class GunBarrels {
public:
    /// Positions are measured from `eye`.
    void add_figures(const Replica& replica, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures);

private:
    void find_guns(const Replica& replica, WorldPos eye);

    /// The guns that are near, and how each was last drawn.
    std::map<std::pair<VolumeId, Cell>, std::optional<GunAim>> guns_;
    /// The moments of the last search and of the last frame, in the server's ticks.
    std::optional<double> searched_at_;
    double drawn_at_ = 0.0;
};

}  // namespace unmoor
