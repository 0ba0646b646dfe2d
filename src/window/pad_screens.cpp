#include "window/pad_screens.hpp"

namespace unmoor {
namespace {

constexpr double first_repeat_seconds = 0.4;
constexpr double repeat_seconds = 0.09;
constexpr double double_click_seconds = 0.35;
/// At full tilt: the window's heights a second, and the wheel's steps.
constexpr double pointer_speed = 1.1;
constexpr double scroll_speed = 14.0;

GuiEvent::Kind key_for(PadButton button) {
    using Kind = GuiEvent::Kind;
    switch (button) {
    case PadButton::up: return Kind::up;
    case PadButton::down: return Kind::down;
    case PadButton::left: return Kind::left;
    case PadButton::right: return Kind::right;
    case PadButton::south:
    case PadButton::west:
    case PadButton::north: return Kind::enter;
    case PadButton::east:
    case PadButton::back:
    case PadButton::start: return Kind::escape;
    case PadButton::left_shoulder:
    case PadButton::right_shoulder: return Kind::tab;
    default: return Kind::none;
    }
}

}  // namespace

std::optional<GuiEvent> PadScreens::translate(PadEvent event, glm::vec2 pointer) {
    using Kind = GuiEvent::Kind;
    GuiEvent made{.kind = key_for(event.button),
                  .pointer = pointer,
                  .right = event.button == PadButton::west,
                  .shift = event.button == PadButton::north || event.button == PadButton::left_shoulder};
    if (!event.is_down) {
        if (clicking_ != event.button) return std::nullopt;
        clicking_.reset();
        made.kind = Kind::release;
    } else if (made.kind == Kind::none) {
        return std::nullopt;
    } else if (made.kind == Kind::enter && points_) {
        made.kind = Kind::click;
        made.clicks = double_click_wait_ > 0.0 ? 2 : 1;
        double_click_wait_ = made.clicks == 1 ? double_click_seconds : 0.0;
        clicking_ = event.button;
    } else if (made.kind != Kind::enter && made.kind != Kind::escape) {
        points_ = false;
        repeating_ = event.button;
        repeat_wait_ = first_repeat_seconds;
    }
    return made;
}

std::vector<GuiEvent> PadScreens::advance(const Gamepads& pads, double seconds, glm::vec2& pointer, glm::vec2 window) {
    using Kind = GuiEvent::Kind;
    std::vector<GuiEvent> made;
    double_click_wait_ -= seconds;
    if (clicking_ && !pads.is_held(*clicking_)) clicking_.reset();
    if (const glm::dvec2 tilt = pads.sticks().left; tilt != glm::dvec2(0.0)) {
        if (pointer.x < 0.0F) pointer = window / 2.0F;
        // The speed goes with the square of the tilt, for fine aim.
        const glm::dvec2 way = glm::dvec2(tilt.x, -tilt.y) * std::min(1.0, glm::length(tilt));
        pointer =
            glm::clamp(pointer + glm::vec2(way * (pointer_speed * window.y * seconds)), glm::vec2(0.0F), window - 1.0F);
        points_ = true;
        if (clicking_) made.push_back({*clicking_ == PadButton::west ? Kind::right_drag : Kind::drag, pointer});
    }
    scrolled_ -= pads.sticks().right.y * scroll_speed * seconds;
    if (const auto steps = static_cast<int>(scrolled_); steps != 0) {
        scrolled_ -= steps;
        made.push_back({.kind = Kind::wheel, .pointer = pointer, .steps = steps});
    }
    // A direction that was already held when the screen opened does not repeat.
    if (!pads.is_held(repeating_)) repeat_wait_ = std::numeric_limits<double>::infinity();
    repeat_wait_ -= seconds;
    if (repeat_wait_ < 0.0) {
        if (const std::optional<GuiEvent> again = translate({repeating_, true}, pointer)) made.push_back(*again);
        repeat_wait_ = repeat_seconds;
    }
    return made;
}

}  // namespace unmoor
