#include "window/gamepads.hpp"

#include "base/log.hpp"

namespace unmoor {
namespace {

/// Shares of a stick's travel. Worn sticks rest off their middle, and few reach their rim in every direction.
constexpr double dead_zone = 0.2;
constexpr double full_tilt = 0.9;
/// A trigger goes down at the first, and up at the second, so that it does not chatter.
constexpr double trigger_press = 1.0 / 2.0;
constexpr double trigger_release = 1.0 / 3.0;

/// Each axis has a dead zone of its own, so that a stick held ahead does not steer.
glm::dvec2 tilt_of(glm::dvec2 stick) {
    return glm::sign(stick) * glm::clamp((glm::abs(stick) - dead_zone) / (full_tilt - dead_zone), 0.0, 1.0);
}

}  // namespace

std::vector<PadEvent> Gamepads::update() {
    const std::vector<PadReading> pads = devices_.read();
    if (pads.size() != count_) log::info("a gamepad is {}", pads.size() > count_ ? "plugged in" : "unplugged");
    count_ = pads.size();
    sticks_ = {};
    for (const PadReading& pad : pads) {
        sticks_ = {sticks_.left + tilt_of(pad.sticks.left), sticks_.right + tilt_of(pad.sticks.right)};
    }
    sticks_ = {glm::clamp(sticks_.left, -1.0, 1.0), glm::clamp(sticks_.right, -1.0, 1.0)};
    std::vector<PadEvent> changes;
    for (size_t index = 0; index < held_.size(); ++index) {
        const double least = held_[index] ? trigger_release : trigger_press;
        const bool is_down =
            std::ranges::any_of(pads, [&](const PadReading& pad) { return pad.buttons[index] > least; });
        if (is_down == held_[index]) continue;
        held_[index] = is_down;
        changes.push_back({static_cast<PadButton>(index), is_down});
    }
    return changes;
}

}  // namespace unmoor
