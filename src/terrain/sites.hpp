#pragma once

#include <optional>

#include "terrain/generator.hpp"

// Places in a world, found from its generator alone.
namespace unmoor {

/// The cell on the open, dry ground nearest to the origin; on the origin's own surface if there is none about.
Cell find_spawn(const Generator& generator);

struct Berth {
    /// At sea level.
    Cell middle;
    /// Along its length, toward the land. It is level and has length 1.
    Vec3 landward{0.0};
};

/// A stretch of sea beside a coast that is everywhere at least `depth` deep. All three are in blocks.
std::optional<Berth> find_berth(const Generator& generator, int length, int beam, int depth);

}  // namespace unmoor
