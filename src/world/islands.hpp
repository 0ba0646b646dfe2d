#pragma once

#include "world/world.hpp"

// Groups and entities leave memory with their terrain, and come back with it.
//
// An island is a set of groups that are jointed or touch one another, with their joints and the entities aboard. It
// leaves once all of it is asleep and committed, no column within 4 m of it is loaded, and nothing has asked for it
// lately. `Replication` asks for the groups that a player could see, and a kind that hears of every tick keeps its
// groups in memory. An island comes back whole, when one of those columns does or when something asks for one of its
// groups. Which groups form an island is worked out from their bounds each time, so nothing about it is saved. A
// `GroupSummary` of each group stays in memory.
namespace unmoor {

/// The group, which is loaded with its island if need be and then stays for some seconds. Null if there is none.
Result<Group*> load_group(World& world, VolumeId id);
/// Keeps a group that is in memory there for some seconds more.
void want_group(const World& world, VolumeId id);
/// As `load_group`, for an entity and a joint.
Result<Actor*> load_entity(World& world, ActorId id);
Result<const LiveJoint*> load_joint(World& world, JointId id);

/// Sorts some groups that are in memory by the islands that they form with each other.
std::vector<std::vector<VolumeId>> islands_among(const World& world, std::set<VolumeId> groups);
/// The groups that are not in memory and lie over or near a box, at any height. Sorted.
std::vector<VolumeId> stored_groups_over(const World& world, const WorldBounds& box);
/// Loads those, with their islands.
Result<> load_islands_over(World& world, const WorldBounds& box);
/// The same for a column that has just been loaded, and the entities in it.
Result<> load_islands_over(World& world, ColumnPos column);
/// Drops the islands, and the entities ashore, that can leave. It never writes.
void unload_islands(World& world);

/// Takes in the groups, joints and entities of a world that has just been opened.
Result<> restore_islands(World& world, SavedWorld& saved);

/// Of a group, in memory or not; none if there is no such group.
std::optional<GroupSummary> summary_of(const World& world, VolumeId id);
/// The saved table of the world or of a group. It is read without loading the group, unless its record is damaged.
Result<std::string> saved_table_of(World& world, VolumeId id);
/// Calls `visit` for every group, in memory or not, in order of id.
void for_each_group(const World& world, const std::function<void(const GroupSummary&)>& visit);
inline size_t group_count(const World& world) {
    return world.groups.size() + world.stored.groups.size();
}

}  // namespace unmoor
