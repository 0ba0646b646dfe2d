#pragma once

#include <unordered_map>
#include "base/id_map.hpp"
#include "base/pose.hpp"

namespace unmoor {

/// Finds the groups or the actors near a place without looking at the others. It lists each in the cubic zones that
/// its bounds reach into, which are `1 << ZoneShift` blocks a side.
template <class Id, int ZoneShift = 4>
class SpatialIndex {
public:
    void place(Id id, const WorldBounds& bounds) {
        Entry& entry = entries_.try_emplace(id, id).first->second;
        entry.bounds = bounds;
        const GridBox<Zones> zones = containing<Zones>(cells_of(bounds));
        if (zones == entry.zones) return;
        for_each_list(entry, [&](auto& list) { std::erase(list, &entry); });
        entry.zones = zones;
        for_each_list(entry, [&](auto& list) { list.push_back(&entry); });
    }

    void remove(Id id) {
        const auto found = entries_.find(id);
        if (found == entries_.end()) return;
        for_each_list(found->second, [&](auto& list) { std::erase(list, &found->second); });
        entries_.erase(found);
    }

    /// All whose bounds, as they were last placed, overlap the box. Sorted.
    std::vector<Id> near(const WorldBounds& box) const {
        std::vector<Id> found;
        const auto consider = [&](const Entry* entry) {
            if (entry->bounds.overlaps(box)) found.push_back(entry->id);
        };
        const GridBox<Zones> zones = containing<Zones>(cells_of(box));
        const Vec3 size(zones.size());
        if (size.x * size.y * size.z > static_cast<double>(entries_.size())) {
            for (const auto& [id, entry] : entries_) consider(&entry);
        } else {
            std::ranges::for_each(vast_, consider);
            for (const auto zone : zones) {
                if (const auto list = zones_.find(zone); list != zones_.end()) {
                    std::ranges::for_each(list->second, consider);
                }
            }
        }
        std::ranges::sort(found);
        found.erase(std::ranges::unique(found).begin(), found.end());
        return found;
    }

private:
    using Zones = Cubes<ZoneShift>;
    /// What covers more zones than this is not listed by zone: it is near everything.
    static constexpr i64 max_zones = 4096;

    struct Entry {
        Id id{};
        WorldBounds bounds;
        GridBox<Zones> zones;
    };

    /// Calls `visit` with each list that the entry belongs in.
    template <class Visit>
    void for_each_list(const Entry& entry, Visit visit) {
        if (entry.zones.count() > max_zones) return visit(vast_);
        for (const auto zone : entry.zones) {
            const auto list = zones_.try_emplace(zone).first;
            visit(list->second);
            if (list->second.empty()) zones_.erase(list);
        }
    }

    IdMap<Id, Entry> entries_;
    std::unordered_map<GridPoint<Zones>, std::vector<const Entry*>, GridPointHash> zones_;
    std::vector<const Entry*> vast_;
};

}  // namespace unmoor
