#pragma once

#include <map>
#include <set>
#include "base/jobs.hpp"
#include "world/storage.hpp"

namespace unmoor {

/// What the world file holds of the things in memory, for telling what has changed. `saving.cpp` keeps it.
struct SaveState {
    struct GroupCopy {
        /// Empty if the record is to be written in any case.
        Bytes record;
        /// By slot. A brick that is shared is copied before it is written to, so the same pointer means the same
        /// blocks.
        std::vector<std::shared_ptr<const Brick>> bricks;
    };
    /// Names the things in a snapshot.
    struct Keys {
        std::set<SectionPos> sections;
        std::set<ColumnPos> columns;
        std::set<VolumeId> groups;
        std::set<ActorId> entities;
        std::set<JointId> joints;
        std::set<std::string> players;
    };

    std::map<VolumeId, GroupCopy> groups;
    std::map<ActorId, Bytes> entities;
    std::map<JointId, Bytes> joints;
    std::map<std::string, Bytes> players;
    /// What the running commit is writing.
    Keys writing;
    /// What has to be written although it has not changed, as after a commit that failed.
    Keys forced;
};

}  // namespace unmoor
