#pragma once

#include "builds/translate.hpp"
#include "sim/world.hpp"

namespace unmoor {

/// A build file, read and matched to a world's blocks.
struct Blueprint {
    Build build;
    Translation translation;
};

/// Logs the stand-ins that it chose.
Result<Blueprint> read_blueprint(const fs::path& file, const Content& content);

/// Writes a build into the world with its lowest corner at `corner`.
Result<> paste(World& world, const Blueprint& blueprint, Cell corner);

/// The build's blocks, without its fluids, in a grid whose origin is its lowest corner.
Result<Grid> grid_of(const Blueprint& blueprint, const Content& content);

}  // namespace unmoor
