#pragma once

#include <numbers>

#include "voxel/grid.hpp"

namespace unmoor {

/// Where a group's cells lie in the world while it is upright and square to the world's grid.
class GridPlacement {
public:
    /// The pose has a whole origin, and is turned about y by whole quarters.
    explicit GridPlacement(const Pose& pose)
        : pose_(pose),
          first_(cell_of(pose.to_world(center_of(Cell{})))),
          along_x_(glm::round(pose.rotation * Vec3(1, 0, 0))),
          along_z_(glm::round(pose.rotation * Vec3(0, 0, 1))) {}

    const Pose& pose() const { return pose_; }
    /// Counter-clockwise, seen from above.
    static int quarter_turns(const Quat& rotation) {
        return static_cast<int>(std::lround(heading_of(rotation) / (std::numbers::pi / 2.0)));
    }

    Cell operator()(Cell cell) const { return first_ + along_x_ * cell.x + one_up * cell.y + along_z_ * cell.z; }
    CellBox operator()(const CellBox& box) const { return CellBox::between((*this)(box.min), (*this)(box.max)); }
    /// For each brick that has blocks, the cells of the world around them.
    std::vector<CellBox> brick_boxes(const Grid& grid) const {
        std::vector<CellBox> boxes;
        for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
            const Brick& brick = grid.brick(slot);
            if (brick.live.any()) boxes.push_back((*this)(box_of({brick.pos, brick.live})));
        }
        return boxes;
    }

private:
    Pose pose_;
    Cell first_;
    Int3 along_x_;
    Int3 along_z_;
};

}  // namespace unmoor
