#include "client/entity_copy.hpp"

#include <algorithm>
#include <numbers>

namespace unmoor {

void EntityCopy::advance(double tick) {
    earlier = now;
    for (; !coming_.empty() && static_cast<double>(coming_.front().first) <= tick; coming_.pop_front()) {
        reached_ = coming_.front().second;
    }
    // Nothing is sent for an entity that stands still, so each change took one tick.
    const double into_next = coming_.empty() ? 0.0 : tick + 1.0 - static_cast<double>(coming_.front().first);
    now = into_next > 0.0 ? blend(reached_, coming_.front().second, into_next) : reached_;

    strode = gait.advance(earlier.footing, now.footing);
    ++ticks;
    ticks_dead += now.dead ? 1 : 0;
}

void EntityCopy::leave_frame(VolumeId group, const Pose& pose) {
    const auto put_ashore = [&](EntityView& view) {
        if (view.footing.frame != group) return;
        view.footing = {VolumeId::world, GridPos(pose.to_world(view.footing.feet).xyz)};
        view.look.yaw += heading_of(pose.rotation);
    };
    for (EntityView* view : {&now, &earlier, &reached_}) put_ashore(*view);
    for (auto& [tick, view] : coming_) put_ashore(view);
}

EntityView blend(const EntityView& from, const EntityView& to, double t) {
    if (from.footing.frame != to.footing.frame) return to;
    EntityView between = to;
    between.footing.feet = from.footing.feet + (to.footing.feet - from.footing.feet) * t;
    between.look = {from.look.yaw + std::remainder(to.look.yaw - from.look.yaw, 2.0 * std::numbers::pi) * t,
                    glm::mix(from.look.pitch, to.look.pitch, t)};
    return between;
}

}  // namespace unmoor
