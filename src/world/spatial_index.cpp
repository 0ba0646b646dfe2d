#include "sim/groups/index.hpp"

namespace unmoor {

template <class Visit>
void GroupIndex::for_each_list(const Entry& entry, Visit visit) {
    if (entry.zones.count() > max_zones) return visit(vast_);
    for (const auto zone : entry.zones) {
        const auto list = zones_.try_emplace(zone).first;
        visit(list->second);
        if (list->second.empty()) zones_.erase(list);
    }
}

void GroupIndex::place(VolumeId group, const WorldBounds& bounds) {
    Entry& entry = entries_.try_emplace(group, group).first->second;
    entry.bounds = bounds;
    const GridBox<Zones> zones = containing<Zones>(cells_of(bounds));
    if (zones == entry.zones) return;
    for_each_list(entry, [&](auto& list) { std::erase(list, &entry); });
    entry.zones = zones;
    for_each_list(entry, [&](auto& list) { list.push_back(&entry); });
}

void GroupIndex::remove(VolumeId group) {
    const auto found = entries_.find(group);
    if (found == entries_.end()) return;
    for_each_list(found->second, [&](auto& list) { std::erase(list, &found->second); });
    entries_.erase(found);
}

std::vector<VolumeId> GroupIndex::near(const WorldBounds& box) const {
    std::vector<VolumeId> found;
    const auto consider = [&](const Entry* entry) {
        if (entry->bounds.overlaps(box)) found.push_back(entry->group);
    };
    const GridBox<Zones> zones = containing<Zones>(cells_of(box));
    const Vec3 size(zones.size());
    if (size.x * size.y * size.z > static_cast<double>(entries_.size())) {
        for (const auto& [group, entry] : entries_) consider(&entry);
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

}  // namespace unmoor
