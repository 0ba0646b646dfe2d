#pragma once

#include "sim/world.hpp"

// Making, changing and ending groups.
namespace unmoor {

/// No side of a group is longer than this.
constexpr int max_group_side = 1024;

/// Whether a group could hold that many blocks in that box of its grid.
Result<> check_group_size(const CellBox& bounds, i64 blocks);

struct GroupDef {
    std::string kind = "build";
    Pose pose;
    Velocity velocity;
    Trim trim;
};

/// Whether `add_group` would take these.
Result<> check_group(const Grid& grid, const GroupDef& def);
Result<VolumeId> add_group(World& world, Grid grid, const GroupDef& def);
/// Brings back a saved group under its own id.
Group& restore_group(World& world, Grid grid, const GroupRecord& record);
/// All that refers to a place on it now refers to that place in the world: as the group lay, or as it is `moored`.
void remove_group(World& world, VolumeId id, const std::optional<Pose>& moored = std::nullopt);

/// The world, and then the groups whose bounds overlap a box.
std::vector<NamedVolume> volumes_near(const World& world, const WorldBounds& box);

/// The one path after any edit of a group's grid: mass, shape and saving follow. With no solid block left, the
/// rest breaks and the group is gone afterwards. Unless `reshaped`, only the look of its blocks changed, and it sleeps
/// on.
void group_cells_changed(World& world, Group& group, const CellBox& box, bool reshaped = true);

void set_velocity(World& world, Group& group, const Velocity& velocity);
/// N·s, at a point of the world.
void apply_impulse(World& world, Group& group, Vec3 impulse, WorldPos at);
/// Holds a motion whatever pushes the group, or lets go.
void drive(World& world, Group& group, const std::optional<Velocity>& motion);
/// Makes it seaworthy as it is now.
void trim(World& world, Group& group);

}  // namespace unmoor
