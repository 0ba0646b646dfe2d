#pragma once

#include <deque>

#include "protocol/messages.hpp"

namespace unmoor {

/// The client's copy of a vehicle's moving parts. They run as far behind the server as the groups do.
class GearCopy {
public:
    struct Part {
        Cell cell;
        /// As in `GearView`, but in metres, radians and fractions of full power. `turned` is the angle about the axle.
        double reach = 0.0;
        double steer = 0.0;
        double power = 0.0;
        double turned = 0.0;
    };

    void add(u64 tick, const protocol::GearData& data) { coming_.emplace_back(tick, data); }
    /// Advances to `tick`, a moment in the server's ticks. The group has just moved from `earlier` to `now`.
    void advance(double tick, const Pose& earlier, const Pose& now);
    /// Returns a part as it is a fraction `alpha` of the way through the latest tick.
    Part at(size_t index, double alpha) const;
    size_t size() const { return now_.size(); }
    Face ahead() const { return ahead_; }

private:
    std::deque<std::pair<u64, protocol::GearData>> coming_;
    Face ahead_ = Face::north;
    std::vector<Part> now_;
    std::vector<Part> earlier_;
};

}  // namespace unmoor
