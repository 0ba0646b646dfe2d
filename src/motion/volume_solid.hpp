#pragma once

#include "motion/solid.hpp"
#include "voxel/volume.hpp"

namespace unmoor {

/// The world or a group as a solid: the collision boxes of its blocks.
class VolumeSolid : public Solid {
public:
    /// The poses need not be the volume's own. `layers` says which blocks count.
    VolumeSolid(const NamedVolume& named, const Pose& pose, const Pose& earlier,
                CellBlock::Layers layers = CellBlock::Layers::obstacles)
        : Solid(named.id, pose, earlier), volume_(*named.volume), layers_(layers) {}
    /// Makes a solid that is at rest at the volume's own pose.
    explicit VolumeSolid(const NamedVolume& named) : VolumeSolid(named, named.volume->pose(), named.volume->pose()) {}

    GridBounds bounds() const override { return bounds_of(volume_.bounds()); }
    void add_boxes(const GridBounds& range, std::vector<GridBounds>& boxes) const override;
    void touch(const WorldBounds& body, Contact& contact) const override;
    std::optional<FluidSample> fluid_sample(WorldPos point, double limit) const override;

private:
    bool is_left_out(Cell cell, const BlockState& state) const;
    void touch_cell(Cell cell, const GridBounds& body, Contact& contact) const;

    const Volume& volume_;
    CellBlock::Layers layers_;
};

/// The volumes near a body, and each of them as a solid. The world comes first.
class Surroundings {
public:
    std::vector<NamedVolume> volumes;
    std::vector<const Solid*> solids;

    /// Adds a volume that has moved from `earlier` to its own pose.
    void add(const NamedVolume& named, const Pose& earlier) { add(named, named.volume->pose(), earlier); }
    void add(const NamedVolume& named, const Pose& pose, const Pose& earlier) {
        volumes.push_back(named);
        solids.push_back(owned_.emplace_back(std::make_unique<VolumeSolid>(named, pose, earlier)).get());
    }

private:
    std::vector<std::unique_ptr<VolumeSolid>> owned_;
};

}  // namespace unmoor
