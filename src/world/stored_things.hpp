#pragma once

#include <map>
#include <set>
#include "world/records.hpp"
#include "world/spatial_index.hpp"
#include "world/storage.hpp"

namespace unmoor {

/// What stays in memory of the groups, joints and entities that are only in the world file. `islands.cpp` keeps it.
struct StoredThings {
    std::map<VolumeId, GroupSummary> groups;
    /// Of the land that each lies over or is joined to, at a height of 0.
    SpatialIndex<VolumeId, 8> index;
    /// How many of them count toward each owner's limit.
    std::map<std::string, i64> counted;
    std::map<JointId, JointRecord> joints;
    /// The ends of those that are on groups.
    std::set<std::pair<VolumeId, JointId>> joint_ends;
    /// An entity is kept under the group that it rides, or else under the world and its column.
    using Place = std::pair<VolumeId, ColumnPos>;
    std::map<ActorId, Place> entities;
    std::set<std::pair<Place, ActorId>> entities_by_place;
};

}  // namespace unmoor
