#pragma once

#include "builds/build.hpp"
#include "builds/nbt.hpp"

// One reader for each format, and what they share. `read_build` chooses among them.
namespace unmoor {

/// Sponge schematics, versions 1 to 3.
Result<Build> read_sponge(const Nbt& schematic);

/// Structure files.
Result<Build> read_structure(const Nbt& root);

/// A build with every cell unlisted, if the size is within the limits.
Result<Build> blank_build(std::string format, i64 x, i64 y, i64 z);

/// The first data version whose block names are flattened.
constexpr i64 first_flat_version = 1451;

}  // namespace unmoor
