#pragma once

#include "client/client.hpp"
#include "client/rigs.hpp"
#include "mesh/figures.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws the sail blocks of groups as sheets of cloth that fill, flap and furl.
class SailFigures {
public:
    /// Call it once a frame.
    void add_figures(const Client& client, const TileMeshes& tiles, WorldPos eye, double alpha, Figures& figures);

private:
    struct Rig {
        /// That of the group's cells when the sheets were found.
        std::optional<u64> revision;
        std::vector<CanvasSheet> sheets;
        /// One for each sheet. They follow the wind and the crew by degrees.
        std::vector<CanvasPose> poses;
    };

    std::map<VolumeId, Rig> rigs_;
    double seconds_ = 0.0;
};

}  // namespace unmoor
