#pragma once

#include "client/replica.hpp"
#include "render/figure_buffer.hpp"
#include "render/sea_layer.hpp"

namespace unmoor {

/// Draws the fluid inside hulls, and masks lakes out of them. It must be drawn just before the world's fluid.
class HoldLayer {
public:
    /// `program` must be in use, with depth writes on. Groups further off than `sight` metres are left out.
    void draw(const Replica& replica, const TileMeshes& tiles, const gl::Program& program, WorldPos eye, double alpha,
              double sight);
    /// The compartments of the latest `draw` that the sea's waves may pass through, for `SeaLayer` to mask.
    const std::vector<DryBox>& dry_boxes() const { return dry_boxes_; }

private:
    struct Kept {
        std::shared_ptr<const HoldShape> shape;
        /// By compartment.
        std::vector<std::vector<CellBox>> boxes;
    };
    struct Scene;

    void add_group(Scene& scene, VolumeId id, const GroupCopy& group);
    std::map<VolumeId, Kept> kept_;
    std::vector<DryBox> dry_boxes_;
    FigureBuffer buffer_;
};

}  // namespace unmoor
