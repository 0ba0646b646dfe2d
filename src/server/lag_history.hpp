#pragma once

#include <map>

#include "model/pose_history.hpp"
#include "motion/volume_solid.hpp"
#include "world/world.hpp"

namespace unmoor {

/// The last second of a world: where its groups were, and which blocks have changed. Clients act on what they saw a
/// moment ago, and are judged by that. Moments are in ticks.
class LagHistory {
public:
    /// Nothing older than this can be looked up.
    static constexpr u64 kept_ticks = ticks_per_second;

    explicit LagHistory(const World& world) : world_(world) {}

    /// Takes note of the world's events and of the groups that have moved, as they are sent to the clients.
    void record(std::span<const VolumeId> moved);
    /// In place of `record` while nobody is connected, since nobody can then have seen the past.
    void forget();

    /// The volume exists.
    Pose pose_at(VolumeId id, double moment) const;
    /// The volumes that were within `reach` of a footing at the moment `to`, as they moved there since `from`.
    Surroundings surroundings(const Footing& footing, double reach, double from, double to) const;
    /// The cells of a volume that a client at that moment may know otherwise than they are now, near a box.
    std::vector<CellBox> unsettled(VolumeId id, const GridBounds& near, double moment) const;
    /// How far (m) in a tick a group near that place may have pushed a client at that moment, if the group is too
    /// new or no longer there to be asked. 0 if there is none.
    double unknown_push(WorldPos place, double moment) const;
    bool has_just_gone(VolumeId group) const;

private:
    struct Track {
        PoseHistory poses;
        /// Of its last move.
        u64 tick = 0;
        WorldBounds bounds;
        double stride = 0.0;
    };
    struct Edit {
        u64 tick = 0;
        CellBox box;
    };

    const World& world_;
    /// Of the groups that have moved lately, whether they still exist or not.
    IdMap<VolumeId, Track> tracks_;
    std::map<VolumeId, std::deque<Edit>> edits_;
    /// The groups that have lately come or gone, and when.
    std::deque<std::pair<u64, VolumeId>> turnover_;
};

}  // namespace unmoor
