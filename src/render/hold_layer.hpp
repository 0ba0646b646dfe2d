#pragma once

#include "client/replica.hpp"
#include "render/figure_buffer.hpp"
#include "render/tile_meshes.hpp"

namespace unmoor {

/// Draws the fluid inside hulls, and masks the sea out of them. It must be drawn just before the world's fluid.
class HoldLayer {
public:
    /// `program` must be in use, with depth writes on. Groups further off than `sight` metres are left out.
    void draw(const Replica& replica, const TileMeshes& tiles, const gl::Program& program, WorldPos eye, double alpha,
              double sight);

private:
    struct Kept {
        std::shared_ptr<const HoldShape> shape;
        /// By compartment.
        std::vector<std::vector<CellBox>> boxes;
    };
    struct Scene;

    void add_group(Scene& scene, VolumeId id, const GroupCopy& group);
    std::map<VolumeId, Kept> kept_;
    FigureBuffer buffer_;
};

}  // namespace unmoor
