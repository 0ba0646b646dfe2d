#include <SDL3/SDL.h>
#include <atomic>
#include <span>

#include "base/log.hpp"
#include "window/gamepads.hpp"

namespace unmoor {
namespace {

/// By `PadButton`, up to the triggers.
constexpr std::array sdl_buttons{
    SDL_GAMEPAD_BUTTON_SOUTH,          SDL_GAMEPAD_BUTTON_EAST,        SDL_GAMEPAD_BUTTON_WEST,
    SDL_GAMEPAD_BUTTON_NORTH,          SDL_GAMEPAD_BUTTON_BACK,        SDL_GAMEPAD_BUTTON_START,
    SDL_GAMEPAD_BUTTON_LEFT_STICK,     SDL_GAMEPAD_BUTTON_RIGHT_STICK, SDL_GAMEPAD_BUTTON_LEFT_SHOULDER,
    SDL_GAMEPAD_BUTTON_RIGHT_SHOULDER, SDL_GAMEPAD_BUTTON_DPAD_UP,     SDL_GAMEPAD_BUTTON_DPAD_DOWN,
    SDL_GAMEPAD_BUTTON_DPAD_LEFT,      SDL_GAMEPAD_BUTTON_DPAD_RIGHT};

double axis_value(SDL_Gamepad* pad, SDL_GamepadAxis axis) {
    return SDL_GetGamepadAxis(pad, axis) / double{SDL_JOYSTICK_AXIS_MAX};
}

/// Keeps a bit for each of SDL's buttons that goes down, so that a press between two frames is not lost.
bool note_press(void* pressed, SDL_Event* event) {
    if (event->type == SDL_EVENT_GAMEPAD_BUTTON_DOWN) {
        *static_cast<std::atomic<u64>*>(pressed) |= u64{1} << event->gbutton.button;
    }
    return true;
}

}  // namespace

struct PadDevices::State {
    void follow_plugs() {
        std::erase_if(pads, [](SDL_Gamepad* pad) {
            if (SDL_GamepadConnected(pad)) return false;
            SDL_CloseGamepad(pad);
            return true;
        });
        int count = 0;
        const std::unique_ptr<SDL_JoystickID, void (*)(void*)> ids(SDL_GetGamepads(&count), SDL_free);
        for (const SDL_JoystickID id : std::span(ids.get(), static_cast<size_t>(count))) {
            if (std::ranges::count(pads, id, SDL_GetGamepadID) > 0) continue;
            if (SDL_Gamepad* pad = SDL_OpenGamepad(id)) pads.push_back(pad);
        }
    }

    bool is_started = SDL_InitSubSystem(SDL_INIT_GAMEPAD);
    std::vector<SDL_Gamepad*> pads;
    std::atomic<u64> pressed = 0;
};

PadDevices::PadDevices() : state_(std::make_unique<State>()) {
    if (!state_->is_started) log::warning("gamepads cannot be used: {}", SDL_GetError());
    SDL_AddEventWatch(note_press, &state_->pressed);
}

PadDevices::~PadDevices() {
    SDL_RemoveEventWatch(note_press, &state_->pressed);
    for (SDL_Gamepad* pad : state_->pads) SDL_CloseGamepad(pad);
    if (state_->is_started) SDL_QuitSubSystem(SDL_INIT_GAMEPAD);
}

std::vector<PadReading> PadDevices::read() {
    if (state_->is_started) state_->follow_plugs();
    const u64 pressed = state_->pressed.exchange(0);
    std::vector<PadReading> readings;
    for (SDL_Gamepad* pad : state_->pads) {
        PadReading& reading = readings.emplace_back();
        for (size_t index = 0; index < sdl_buttons.size(); ++index) {
            const bool is_down =
                SDL_GetGamepadButton(pad, sdl_buttons[index]) || (pressed >> sdl_buttons[index] & 1U) != 0;
            reading.buttons[index] = is_down ? 1.0 : 0.0;
        }
        reading.buttons[raw(PadButton::left_trigger)] = axis_value(pad, SDL_GAMEPAD_AXIS_LEFT_TRIGGER);
        reading.buttons[raw(PadButton::right_trigger)] = axis_value(pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER);
        reading.sticks = {{axis_value(pad, SDL_GAMEPAD_AXIS_LEFTX), -axis_value(pad, SDL_GAMEPAD_AXIS_LEFTY)},
                          {axis_value(pad, SDL_GAMEPAD_AXIS_RIGHTX), -axis_value(pad, SDL_GAMEPAD_AXIS_RIGHTY)}};
    }
    return readings;
}

}  // namespace unmoor
