#include "base/profile.hpp"
#include "play/input.hpp"

// What `Input` does with gamepads.
namespace unmoor {
namespace {

/// Radians a second at full tilt, for each step of the sensitivity setting.
constexpr double pad_turn_speed = 0.06;

}  // namespace

void Input::on_pad(PadEvent event, double seconds) {
    const std::string name = text("pad_{}", raw(event.button));
    if (const auto lifted = held_keys_.extract(name)) held_[raw(lifted.mapped())] = false;
    if (screen_open_) {
        if (MapScreen* map = hud_.screens().map(); map && event == PadEvent{PadButton::south, true}) {
            return map->center();
        }
        if (const std::optional<GuiEvent> offered = events_.translate(event)) hud_.offer(*offered, window_.size());
        return;
    }
    if (!event.is_down) return;
    events_.use_pad();
    if (!captured_) capture(true);
    if (event.button == PadButton::left_shoulder) return step_hotbar(-1);
    if (event.button == PadButton::right_shoulder) return step_hotbar(1);
    if (event.button == PadButton::left_stick) pad_sprints_ = true;
    if (const std::optional<Action> action = action_of(event.button, client_.placer().is_aiming())) {
        held_keys_[name] = *action;
        held_[raw(*action)] = pressed_[raw(*action)] = true;
        on_press(*action, seconds);
    }
}

void Input::follow_pads(double seconds) {
    for (const PadEvent event : window_.gamepads().update()) {
        on_pad(event, steady_seconds());
        follow_screens();
    }
    const PadSticks sticks = window_.gamepads().sticks();
    // In a seat, sprinting means "down".
    pad_sprints_ &= sticks.left != glm::dvec2(0.0) && !client_.seating();
    if (sticks != PadSticks()) events_.use_pad();
    if (!screen_open_ && sticks != PadSticks()) {
        if (!captured_) capture(true);
        // The speed goes with the square of the tilt, for fine aim.
        turn_view(sticks.right *
                  (std::min(1.0, glm::length(sticks.right)) * pad_turn_speed * settings_.mouse_sensitivity * seconds));
    } else if (screen_open_ && !hud_.screens().map()) {
        for (const GuiEvent& event : events_.advance_pad(seconds)) hud_.offer(event, window_.size());
    }
    hud_.screens().name_pad_buttons(events_.uses_pad());
}

}  // namespace unmoor
