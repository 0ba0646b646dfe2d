#pragma once

#include "terrain/line_sampler.hpp"
#include "voxel/chart.hpp"

namespace unmoor {

/// Implements `Generator::sketch`. It evaluates one point for each sample, and ignores caves, crags and trees.
Chart sketch_landscape(const Geography& geography, ChartKey key);

}  // namespace unmoor
