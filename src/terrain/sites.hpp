#pragma once

#include <optional>

#include "terrain/generator.hpp"

// Places in a world, found from its generator alone.
namespace unmoor {

i64 squared_distance_over_ground(Cell a, Cell b);
/// Whether water that a ship can sail leads from a line of cells to one that is `distance` away.
bool leads_to_open_sea(const Generator& generator, Cell start, int distance);

/// Returns an empty cell on a level, open shore near the origin, with hospitable land behind it. If there is no such
/// shore, it returns a cell on the surface at the origin.
Cell find_spawn(const Generator& generator);

struct Berth {
    /// At sea level.
    Cell middle;
    /// A horizontal unit vector along the berth's length, toward the land.
    Vec3 landward{0.0};
};

/// Finds a stretch of still sea beside a coast that is everywhere at least `depth` deep. All three sizes are in blocks.
std::optional<Berth> find_berth(const Generator& generator, int length, int beam, int depth);

}  // namespace unmoor
