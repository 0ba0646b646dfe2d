#pragma once

#include "voxel/volume.hpp"

namespace unmoor {

// Telling one tree from those that it touches. These only read the world.

/// The logs of the tree whose trunk has been cut under `log`, though its branches may lie on other trees or on a hill.
/// Empty if the log is still held from below, or if something that is not `natural` is built on to it.
std::vector<Cell> logs_above_cut(const Volume& world, Cell log, std::span<const BlockId> natural, size_t limit);

/// The leaves that are nearer to these blocks' logs than to any others.
std::vector<Cell> crown_of(const Volume& world, std::span<const Cell> part);

}  // namespace unmoor
