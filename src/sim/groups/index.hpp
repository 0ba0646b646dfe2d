#pragma once

#include <unordered_map>
#include <vector>

#include "base/pose.hpp"

namespace unmoor {

/// Finds the groups near a place without looking at the others.
class GroupIndex {
public:
    void place(VolumeId group, const WorldBounds& bounds);
    void remove(VolumeId group);
    /// Every group whose bounds overlap the box, and perhaps a few more. Sorted.
    std::vector<VolumeId> near(const WorldBounds& box) const;

private:
    using Zones = Cubes<5>;
    /// A group that covers more zones than this is not listed by zone: it is near everything.
    static constexpr i64 max_zones = 512;

    std::unordered_map<GridPoint<Zones>, std::vector<VolumeId>, GridPointHash> zones_;
    std::vector<VolumeId> vast_;
    std::unordered_map<VolumeId, GridBox<Zones>> covered_;
};

}  // namespace unmoor
