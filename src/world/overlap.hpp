#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// A cell of `other` into whose collision boxes a solid block of `grid` reaches by more than `depth` metres, if there
/// is one. Each is taken at the pose that is given, whatever its own.
std::optional<Cell> find_overlap(const Grid& grid, const Pose& pose, const Volume& other, const Pose& other_pose,
                                 double depth);

}  // namespace unmoor
