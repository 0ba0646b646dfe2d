#pragma once

#include <optional>

#include "terrain/generator.hpp"

// Places in a world, found from its generator alone.
namespace unmoor {

/// The cell on the open, dry ground nearest to the origin; on the origin's own surface if there is none about.
Cell find_spawn(const Generator& generator);

/// The middle, at sea level, of a stretch of sea beside a coast: `size.x` by `size.z` blocks, and everywhere at
/// least `size.y` deep.
std::optional<Cell> find_berth(const Generator& generator, Int3 size);

}  // namespace unmoor
