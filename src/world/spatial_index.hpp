#pragma once

#include <unordered_map>
#include <vector>

#include "base/id_map.hpp"
#include "base/pose.hpp"

namespace unmoor {

/// Finds the groups near a place without looking at the others.
class GroupIndex {
public:
    void place(VolumeId group, const WorldBounds& bounds);
    void remove(VolumeId group);
    /// Every group whose bounds, as they were last placed, overlap the box. Sorted.
    std::vector<VolumeId> near(const WorldBounds& box) const;

private:
    using Zones = Cubes<4>;
    /// A group that covers more zones than this is not listed by zone: it is near everything.
    static constexpr i64 max_zones = 4096;

    struct Entry {
        VolumeId group{};
        WorldBounds bounds;
        GridBox<Zones> zones;
    };

    /// Calls `visit` with each list that the entry belongs in.
    template <class Visit>
    void for_each_list(const Entry& entry, Visit visit);

    IdMap<VolumeId, Entry> entries_;
    std::unordered_map<GridPoint<Zones>, std::vector<const Entry*>, GridPointHash> zones_;
    std::vector<const Entry*> vast_;
};

}  // namespace unmoor
