#include "gamepad/gamepads.hpp"

#include <SDL3/SDL.h>
#include <memory>
#include <span>

#include "base/log.hpp"

namespace unmoor {
namespace {

/// Shares of a stick's travel. Worn sticks rest off their middle, and few reach their rim in every direction.
constexpr double dead_zone = 0.2;
constexpr double full_tilt = 0.9;
/// A trigger goes down at the first, and up at the second, so that it does not chatter.
constexpr int trigger_press = SDL_JOYSTICK_AXIS_MAX / 2;
constexpr int trigger_release = SDL_JOYSTICK_AXIS_MAX / 3;

/// By `PadButton`, up to the triggers.
constexpr std::array sdl_buttons{
    SDL_GAMEPAD_BUTTON_SOUTH,          SDL_GAMEPAD_BUTTON_EAST,        SDL_GAMEPAD_BUTTON_WEST,
    SDL_GAMEPAD_BUTTON_NORTH,          SDL_GAMEPAD_BUTTON_BACK,        SDL_GAMEPAD_BUTTON_START,
    SDL_GAMEPAD_BUTTON_LEFT_STICK,     SDL_GAMEPAD_BUTTON_RIGHT_STICK, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER,
    SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, SDL_GAMEPAD_BUTTON_DPAD_UP,     SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,      SDL_GAMEPAD_BUTTON_DPAD_RIGHT};

bool pad_holds(SDL_Gamepad* pad, PadButton button) {
    if (raw(button) < sdl_buttons.size()) return SDL_GetGamepadButton(pad, sdl_buttons[raw(button)]);
    return SDL_GetGamepadAxis(pad, button == PadButton::left_trigger
                                       ? SDL_GAMEPAD_AXIS_LEFT_TRIGGER
                                       : SDL_GAMEPAD_AXIS_RIGHT_TRIGGER) > trigger_release;
}

/// Each axis has a dead zone of its own, so that a stick held ahead does not steer.
double tilt_of(SDL_Gamepad* pad, SDL_GamepadAxis axis) {
    const double tilt = SDL_GetGamepadAxis(pad, axis) / double{SDL_JOYSTICK_AXIS_MAX};
    return std::copysign(std::clamp((std::abs(tilt) - dead_zone) / (full_tilt - dead_zone), 0.0, 1.0), tilt);
}

}  // namespace

Gamepads::Gamepads() : is_started_(SDL_InitSubSystem(SDL_INIT_GAMEPAD)) {
    if (!is_started_) log::warning("gamepads cannot be used: {}", SDL_GetError());
}

Gamepads::~Gamepads() {
    for (SDL_Gamepad* pad : pads_) SDL_CloseGamepad(pad);
    if (is_started_) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

std::optional<PadEvent> Gamepads::translate(const SDL_Event& event) {
    std::optional<PadEvent> made;
    if (event.type == SDL_EVENT_GAMEPAD_BUTTON_DOWN || event.type == SDL_EVENT_GAMEPAD_BUTTON_UP) {
        const auto* found = std::ranges::find(sdl_buttons, static_cast<SDL_GamepadButton>(event.gbutton.button));
        if (found != sdl_buttons.end()) {
            made = {static_cast<PadButton>(found - sdl_buttons.begin()), event.gbutton.down};
        }
    } else if (event.type == SDL_EVENT_GAMEPAD_AXIS_MOTION && event.gaxis.axis >= SDL_GAMEPAD_AXIS_LEFT_TRIGGER) {
        const PadButton trigger =
            event.gaxis.axis == SDL_GAMEPAD_AXIS_LEFT_TRIGGER ? PadButton::left_trigger : PadButton::right_trigger;
        made = {trigger, event.gaxis.value > (is_held(trigger) ? trigger_release : trigger_press)};
    }
    if (!made || is_held(made->button) == made->is_down) return std::nullopt;
    held_[raw(made->button)] = made->is_down;
    return made;
}

void Gamepads::follow_plugs() {
    std::erase_if(pads_, [](SDL_Gamepad* pad) {
        if (SDL_GamepadConnected(pad)) return false;
        SDL_CloseGamepad(pad);
        log::info("a gamepad is unplugged");
        return true;
    });
    int count = 0;
    const std::unique_ptr<SDL_JoystickID, void (*)(void*)> ids(SDL_GetGamepads(&count), SDL_free);
    for (const SDL_JoystickID id : std::span(ids.get(), static_cast<size_t>(count))) {
        if (std::ranges::count(pads_, id, SDL_GetGamepadID) > 0) continue;
        if (SDL_Gamepad* pad = SDL_OpenGamepad(id)) {
            pads_.push_back(pad);
            log::info("a gamepad is plugged in");
        }
    }
}

std::vector<PadEvent> Gamepads::update() {
    if (is_started_) follow_plugs();
    sticks_ = {};
    for (SDL_Gamepad* pad : pads_) {
        sticks_.left += glm::dvec2(tilt_of(pad, SDL_GAMEPAD_AXIS_LEFTX), -tilt_of(pad, SDL_GAMEPAD_AXIS_LEFTY));
        sticks_.right += glm::dvec2(tilt_of(pad, SDL_GAMEPAD_AXIS_RIGHTX), -tilt_of(pad, SDL_GAMEPAD_AXIS_RIGHTY));
    }
    sticks_ = {glm::clamp(sticks_.left, -1.0, 1.0), glm::clamp(sticks_.right, -1.0, 1.0)};
    std::vector<PadEvent> released;
    for (size_t index = 0; index < held_.size(); ++index) {
        const auto button = static_cast<PadButton>(index);
        if (!held_[index] || std::ranges::any_of(pads_, [&](SDL_Gamepad* pad) { return pad_holds(pad, button); })) {
            continue;
        }
        held_[index] = false;
        released.push_back({button, false});
    }
    return released;
}

}  // namespace unmoor
