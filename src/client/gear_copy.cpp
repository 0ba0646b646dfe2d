#include "client/gear_copy.hpp"

namespace unmoor {
namespace {

/// Radians in a tick at full power. Any faster, and blades would seem to stand or to run backward.
constexpr double blade_step = 0.95;

}  // namespace

void GearCopy::advance(double tick, const Pose& earlier, const Pose& now) {
    earlier_ = now_;
    for (; !coming_.empty() && (now_.empty() || static_cast<double>(coming_.front().first) <= tick + 0.5);
         coming_.pop_front()) {
        const protocol::GearData& data = coming_.front().second;
        ahead_ = data.ahead;
        now_.resize(data.gear.size());
        for (size_t index = 0; index < now_.size(); ++index) {
            const GearView& view = data.gear[index];
            now_[index] = {view.cell, view.reach / 100.0, view.steer / 100.0, view.power / 100.0, now_[index].turned};
        }
    }
    for (Part& part : now_) {
        const GridPos hub = center_of(part.cell);
        const double rolled = glm::dot(hub - now.to_grid(earlier.to_world(hub)), Vec3(offset_of(ahead_)));
        part.turned += part.reach > 0.0 ? rolled / tyre_radius : part.power * blade_step;
    }
}

GearCopy::Part GearCopy::at(size_t index, double alpha) const {
    const Part& to = now_[index];
    const Part& from = index < earlier_.size() && earlier_[index].cell == to.cell ? earlier_[index] : to;
    return {to.cell, std::lerp(from.reach, to.reach, alpha), std::lerp(from.steer, to.steer, alpha),
            std::lerp(from.power, to.power, alpha), std::lerp(from.turned, to.turned, alpha)};
}

}  // namespace unmoor
