#include "sim/groups/index.hpp"

#include <algorithm>

namespace unmoor {

void GroupIndex::place(VolumeId group, const WorldBounds& bounds) {
    const GridBox<Zones> zones = containing<Zones>(cells_of(bounds));
    if (const auto known = covered_.find(group); known != covered_.end() && known->second == zones) return;
    remove(group);
    covered_[group] = zones;
    if (zones.count() > max_zones) return vast_.push_back(group);
    for (const auto zone : zones) zones_[zone].push_back(group);
}

void GroupIndex::remove(VolumeId group) {
    const auto known = covered_.extract(group);
    if (known.empty() || std::erase(vast_, group) > 0) return;
    for (const auto zone : known.mapped()) {
        std::erase(zones_[zone], group);
        if (zones_[zone].empty()) zones_.erase(zone);
    }
}

std::vector<VolumeId> GroupIndex::near(const WorldBounds& box) const {
    std::vector<VolumeId> found = vast_;
    for (const auto zone : containing<Zones>(cells_of(box))) {
        if (const auto listed = zones_.find(zone); listed != zones_.end()) {
            found.insert(found.end(), listed->second.begin(), listed->second.end());
        }
    }
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

}  // namespace unmoor
