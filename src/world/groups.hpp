#pragma once

#include "world/events.hpp"
#include "world/world.hpp"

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
    bool stray = false;
    Ownership ownership;
    /// `tie_parts` has been run on the grid, with the rules of this kind.
    bool is_tied = false;
};

/// Gives a grid the rules of the kind, and says whether `add_group` would take it.
Result<> prepare_group(World& world, Grid& grid, const GroupDef& def);
Result<VolumeId> add_group(World& world, Grid grid, const GroupDef& def);
/// Brings a saved group into memory under its own id.
Result<Group*> restore_group(World& world, Grid grid, GroupRecord record);
/// Ends a group for good. What was on it is left in the world.
void remove_group(World& world, VolumeId id);

/// The world, and then the groups whose bounds overlap a box.
std::vector<NamedVolume> volumes_near(const World& world, const WorldBounds& box);

/// Takes a group out of memory without ending it. Its joints and riders have gone already.
void unload_group(World& world, VolumeId id);

/// A group's part of `cells_changed`: its mass, its shape and its place in the index follow.
void update_body(World& world, Group& group, std::span<const CellBox> changed, bool reshaped);
/// Updates the indexes for a group that has moved, and for its riders.
void index_group(World& world, const Group& group, const WorldBounds& bounds);
/// Makes it neither debris nor a stray, so that it lasts.
void keep_group(World& world, Group& group);

GroupFacts facts_of(const World& world, const Group& group);
GroupOutline outline_of(const World& world, const Group& group);
/// The player who has lately held, driven or fired a group. Empty for nobody: its owner may not be why it moves.
std::string handler_of(const World& world, const Group& group);

void set_velocity(World& world, Group& group, const Velocity& velocity);
/// Hands physics the settings of its kind, as they are while it is slippery or held.
void refresh_settings(World& world, const Group& group);
/// Something that would knock an entity away at that speed, in m/s, does this to a group.
void knock_back(World& world, Group& group, Vec3 velocity);
/// N·s, at a point of the world.
void apply_impulse(World& world, Group& group, Vec3 impulse, WorldPos at);
/// Holds a motion whatever pushes the group, or lets go.
void drive(World& world, Group& group, const std::optional<Velocity>& motion);
/// Gives it a trim that has been planned for its blocks as they are.
void set_trim(World& world, Group& group, const Trim& trim);

}  // namespace unmoor
