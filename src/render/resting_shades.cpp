#include "render/resting_shades.hpp"

namespace unmoor {
namespace {

/// Metres that a group may creep before its shade is made again.
constexpr double shade_drift = 0.35;

void add_differences(const Shade& one, const Shade& other, std::vector<CellBox>& changed) {
    const CellBox both = one.box.joined(other.box);
    for (const auto& [pos, stack] : one.stacks) {
        if (const auto same = other.stacks.find(pos); same != other.stacks.end() && same->second == stack) continue;
        CellBox near = cells_of(pos).grown(Light::max_level);
        near.min.y = both.min.y;
        near.max.y = both.max.y;
        changed.push_back(near.clipped(both));
    }
}

}  // namespace

std::vector<CellBox> RestingShades::update(const Replica& replica, WorldPos eye, double range, JobPool& workers,
                                           bool finish) {
    const auto casts = [&](const GroupCopy& group) {
        return group.still_ticks >= ticks_per_second && group.grid.traits().casts_shade &&
               group.grid.world_bounds().distance_to(eye) < range;
    };
    std::vector<CellBox> changed;
    std::erase_if(kept_, [&](const auto& entry) {
        const auto group = replica.groups().find(entry.first);
        if (group != replica.groups().end() && casts(group->second)) return false;
        add_differences(*entry.second.shade, {}, changed);
        return true;
    });
    for (const auto& [id, group] : replica.groups()) {
        if (!casts(group)) continue;
        Kept& kept = kept_[id];
        if (!kept.job && (kept.revision != group.revision ||
                          drift_between(kept.pose, group.grid.pose(), group.grid.bounds()) > shade_drift)) {
            kept.pose = group.grid.pose();
            kept.revision = group.revision;
            kept.job.emplace(workers, 0,
                             [grid = std::make_shared<const Grid>(group.grid)] { return Shade::of(*grid); });
        }
        if (!kept.job || !(finish || kept.job->ready())) continue;
        auto made = std::make_shared<const Shade>(kept.job->take());
        kept.job.reset();
        add_differences(*made, *kept.shade, changed);
        add_differences(*kept.shade, *made, changed);
        kept.shade = std::move(made);
    }
    return changed;
}

std::vector<std::shared_ptr<const Shade>> RestingShades::over(const CellBox& box) const {
    std::vector<std::shared_ptr<const Shade>> near;
    bool covered = false;
    for (const auto& [id, kept] : kept_) {
        covered |= kept.shade->bears_on(box);
        if (kept.shade->bears_on(box.grown(Light::max_level))) near.push_back(kept.shade);
    }
    if (!covered) near.clear();
    return near;
}

}  // namespace unmoor
