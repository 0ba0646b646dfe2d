#pragma once

#include <optional>

#include "terrain/generator.hpp"

// Places in a world, found from its generator alone.
namespace unmoor {

/// An empty cell on a level, open shore near the origin, with hospitable land behind it; on the origin's own surface
/// if there is none about.
Cell find_spawn(const Generator& generator);

struct Berth {
    /// At sea level.
    Cell middle;
    /// Along its length, toward the land. It is level and has length 1.
    Vec3 landward{0.0};
};

/// A stretch of still sea beside a coast that is everywhere at least `depth` deep. All three are in blocks.
std::optional<Berth> find_berth(const Generator& generator, int length, int beam, int depth);

}  // namespace unmoor
