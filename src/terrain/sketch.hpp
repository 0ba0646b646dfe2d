#pragma once

#include "terrain/line_sampler.hpp"
#include "voxel/chart.hpp"

namespace unmoor {

/// As `Generator::sketch`. It looks at one point for each sample, and at no cave, crag or tree.
Chart sketch_landscape(const Geography& geography, ChartKey key);

}  // namespace unmoor
