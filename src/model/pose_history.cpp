#include "model/pose_history.hpp"

namespace unmoor {
namespace {

constexpr size_t kept_entries = ticks_per_second + 1;

}  // namespace

void PoseHistory::add(u64 tick, const Pose& pose) {
    if (!entries_.empty() && entries_.back().tick >= tick) entries_.pop_back();
    if (!entries_.empty() && entries_.back().tick + 1 < tick) entries_.push_back({tick - 1, entries_.back().pose});
    entries_.push_back({tick, pose});
    while (entries_.size() > kept_entries) entries_.pop_front();
}

Pose PoseHistory::at(double tick, GridPos pivot) const {
    size_t later = entries_.size() - 1;
    if (tick >= static_cast<double>(entries_[later].tick)) return entries_[later].pose;
    while (later > 0 && static_cast<double>(entries_[later - 1].tick) > tick) --later;
    if (later == 0) return entries_[0].pose;
    const Entry& from = entries_[later - 1];
    const Entry& to = entries_[later];
    return blend(from.pose, to.pose, pivot,
                 (tick - static_cast<double>(from.tick)) / static_cast<double>(to.tick - from.tick));
}

}  // namespace unmoor
