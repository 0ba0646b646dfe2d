#include "server/lag_history.hpp"

#include "server/event_queue.hpp"
#include "world/actor_motion.hpp"

namespace unmoor {
namespace {

/// A client has heard of all that was sent before the tick that it draws.
bool may_be_news(u64 tick, double moment) {
    return static_cast<double>(tick) + 1.0 >= moment;
}

}  // namespace

void LagHistory::record(std::span<const VolumeId> moved) {
    const u64 now = world_.record.tick;
    for (const Event& event : queued_events(world_)) {
        if (const auto* change = std::get_if<CellsChanged>(&event)) {
            edits_[change->volume].push_back({now, change->box});
        }
        if (const auto* removed = std::get_if<GroupRemoved>(&event)) turnover_.emplace_back(now, removed->group);
        const auto* added = std::get_if<GroupAdded>(&event);
        const auto group = added ? world_.groups.find(added->group) : world_.groups.end();
        if (group == world_.groups.end()) continue;
        turnover_.emplace_back(now, group->first);
        edits_[group->first].push_back({now, group->second.grid.bounds()});
        // Until now a piece has moved as its parent did.
        const auto parent = tracks_.find(group->second.record.parent);
        if (parent != tracks_.end()) tracks_.try_emplace(group->first, parent->second);
    }
    size_t tracked = 0;
    for (const VolumeId id : moved) {
        const auto found = world_.groups.find(id);
        if (found == world_.groups.end()) continue;
        const Group& group = found->second;
        const auto [entry, added] = tracks_.try_emplace(id);
        Track& track = entry->second;
        if (added) track.poses.add(now - 1, earlier_pose(world_, group));
        track.poses.add(now, group.record.pose);
        track.tick = now;
        ++tracked;
        track.bounds = group.grid.world_bounds();
        // It is the longest lately, since a group that has just stopped is still seen to move.
        track.stride = std::max(stride_of(world_, group), track.stride * (1.0 - 1.0 / kept_ticks));
    }

    const auto is_old = [&](u64 tick) { return tick + kept_ticks < now; };
    // Unless some have stopped, none can be old.
    for (auto each = tracks_.size() > tracked ? tracks_.begin() : tracks_.end(); each != tracks_.end();) {
        each = is_old(each->second.tick) ? tracks_.erase(each) : std::next(each);
    }
    while (!turnover_.empty() && is_old(turnover_.front().first)) turnover_.pop_front();
    for (auto& [id, edits] : edits_) {
        while (!edits.empty() && is_old(edits.front().tick)) edits.pop_front();
    }
    std::erase_if(edits_, [](const auto& entry) { return entry.second.empty(); });
}

void LagHistory::forget() {
    while (!tracks_.empty()) tracks_.erase(tracks_.begin());
    turnover_.clear();
    edits_.clear();
}

Pose LagHistory::pose_at(VolumeId id, double moment) const {
    const Volume& volume = *world_.find_volume(id);
    const auto track = tracks_.find(id);
    return track == tracks_.end() ? volume.pose() : track->second.poses.at(moment, bounds_of(volume.bounds()).center());
}

Surroundings LagHistory::surroundings(const Footing& footing, double reach, double from, double to) const {
    const WorldPos feet = pose_at(footing.frame, to).to_world(footing.feet);
    const WorldBounds near = WorldBounds{feet, feet}.grown(reach);
    const std::vector<VolumeId> present = world_.group_index.near(near);
    std::set<VolumeId> ids(present.begin(), present.end());
    for (const auto& [id, track] : tracks_) {
        if (track.bounds.grown(3.0 * kept_ticks * track.stride).overlaps(near) && world_.groups.contains(id)) {
            ids.insert(id);
        }
    }
    if (footing.frame != VolumeId::world) ids.insert(footing.frame);

    Surroundings around;
    around.add({VolumeId::world, &world_.terrain}, Pose());
    for (const VolumeId id : ids) {
        const Grid& grid = world_.groups.at(id).grid;
        const Pose pose = pose_at(id, to);
        if (id == footing.frame || pose.to_world(bounds_of(grid.bounds())).overlaps(near)) {
            around.add({id, &grid}, pose, pose_at(id, from));
        }
    }
    return around;
}

std::vector<CellBox> LagHistory::unsettled(VolumeId id, const GridBounds& near, double moment) const {
    std::vector<CellBox> boxes;
    // These have happened since the last `record`.
    for (const Event& event : queued_events(world_)) {
        const auto* change = std::get_if<CellsChanged>(&event);
        if (change && change->volume == id && bounds_of(change->box).overlaps(near)) boxes.push_back(change->box);
        const auto* added = std::get_if<GroupAdded>(&event);
        const Volume* grid = added && added->group == id ? world_.find_volume(id) : nullptr;
        if (grid && bounds_of(grid->bounds()).overlaps(near)) boxes.push_back(grid->bounds());
    }
    const auto edits = edits_.find(id);
    if (edits == edits_.end()) return boxes;
    for (auto edit = edits->second.rbegin(); edit != edits->second.rend() && may_be_news(edit->tick, moment); ++edit) {
        if (bounds_of(edit->box).overlaps(near)) boxes.push_back(edit->box);
    }
    return boxes;
}

bool LagHistory::has_just_gone(VolumeId group) const {
    return !world_.groups.contains(group) &&
           std::ranges::any_of(turnover_, [&](const auto& entry) { return entry.second == group; });
}

double LagHistory::unknown_push(WorldPos place, double moment) const {
    double push = 0.0;
    for (const auto& [tick, id] : turnover_) {
        const auto found = may_be_news(tick, moment) ? tracks_.find(id) : tracks_.end();
        if (found == tracks_.end()) continue;
        const Track& track = found->second;
        const double since = std::clamp<double>(static_cast<double>(track.tick) - moment, 0.0, kept_ticks) + 1.0;
        if (track.bounds.distance_to(place) <= player_rules.height + since * track.stride) {
            push = std::max(push, track.stride);
        }
    }
    return push;
}

}  // namespace unmoor
