#pragma once

#include "world/world.hpp"

// Terrain entering and leaving memory. The groups and entities over a column come in with it: see `islands.hpp`.
namespace unmoor {

/// A component of the world. While it is set, whatever would have to load terrain or an island fails. That lets a
/// script read the world in the middle of a loop over sections or groups.
struct LoadingBar {
    bool is_set = false;
};

/// Loads, generates and lights every section that a box touches, and waits for it.
Result<> load_terrain(World& world, const CellBox& box);

/// The same for the sections within `margin` cells of some boxes, but for no more than `budget` of them. Returns
/// whether all are loaded.
Result<bool> load_terrain_near(World& world, std::span<const CellBox> boxes, int margin, size_t budget = SIZE_MAX);

/// Starts on what has been asked of `world.loader`, and takes in what is ready: in lockstep, all of it.
Result<> admit_terrain(World& world);

/// Takes in columns that the world has never had, all at once, so that one save has all of them or none.
Result<> admit_columns(World& world, std::span<LoadedColumn> columns);

/// Drops the sections that are saved and that no player or awake group is near. It never writes.
void evict_terrain(World& world);

}  // namespace unmoor
