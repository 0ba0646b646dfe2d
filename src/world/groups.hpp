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
    GroupFlags flags;
    /// For a piece: the group that it comes from, whose cell kinds it keeps, and how it was broken off.
    VolumeId parent{};
    bool debris = false;
    bool slippery = false;
    Proof proof = Proof::as_built;
    /// `tie_parts` has been run on the grid, with the rules of this kind.
    bool is_tied = false;
};

/// Gives a grid the rules of the kind, and says whether `add_group` would take it.
Result<> prepare_group(World& world, Grid& grid, const GroupDef& def);
Result<VolumeId> add_group(World& world, Grid grid, const GroupDef& def);
/// Brings back a saved group under its own id.
Result<Group*> restore_group(World& world, Grid grid, const GroupRecord& record, bool is_new_piece = false);
void remove_group(World& world, VolumeId id);

/// The world, and then the groups whose bounds overlap a box.
std::vector<NamedVolume> volumes_near(const World& world, const WorldBounds& box);

/// The one path after any edit of a group's grid: mass, shape and saving follow. With no block left, the group is
/// gone afterwards. Unless `reshaped`, only the look of its blocks changed, and it sleeps
/// on.
void group_cells_changed(World& world, Group& group, const CellBox& box, bool reshaped = true);
/// The same for single cells, which costs only their own bricks however far apart they are.
void group_cells_changed(World& world, Group& group, std::span<const Cell> cells, bool reshaped = true);

void set_velocity(World& world, Group& group, const Velocity& velocity);
/// Hands physics the settings of its kind, as they are while it is slippery or held.
void refresh_settings(World& world, const Group& group);
/// Something that would knock an entity away at that speed, in m/s, does this to a group.
void knock_back(World& world, Group& group, Vec3 velocity);
/// N·s, at a point of the world.
void apply_impulse(World& world, Group& group, Vec3 impulse, WorldPos at);
/// Holds a motion whatever pushes the group, or lets go.
void drive(World& world, Group& group, const std::optional<Velocity>& motion);
/// Makes it seaworthy as it is now.
void trim(World& world, Group& group);
/// The trim has been planned for its blocks as they are.
void set_trim(World& world, Group& group, const Trim& trim);

}  // namespace unmoor
