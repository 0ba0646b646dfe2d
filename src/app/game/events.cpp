#include "app/game/events.hpp"

#include <SDL3/SDL.h>

namespace unmoor {
namespace {

GuiEvent::Kind meaning_of(const SDL_KeyboardEvent& key) {
    if (key.key == SDLK_BACKSPACE) return GuiEvent::Kind::backspace;
    if (key.key == SDLK_RETURN || key.key == SDLK_KP_ENTER) return GuiEvent::Kind::enter;
    if (key.key == SDLK_ESCAPE) return key.repeat ? GuiEvent::Kind::none : GuiEvent::Kind::escape;
    if (key.key == SDLK_TAB) return GuiEvent::Kind::tab;
    if (key.key == SDLK_UP) return GuiEvent::Kind::up;
    if (key.key == SDLK_DOWN) return GuiEvent::Kind::down;
    return GuiEvent::Kind::none;
}

/// The first line on the clipboard.
std::string pasted_line() {
    constexpr size_t longest = 256;
    const std::unique_ptr<char, void (*)(void*)> held(SDL_GetClipboardText(), SDL_free);
    const std::string_view whole = trimmed(held ? held.get() : "");
    const std::string_view line = whole.substr(0, whole.find_first_of("\r\n"));
    return line.size() <= longest ? printable(line) : "";
}

}  // namespace

std::string key_of(const SDL_Event& event) {
    if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
        return event.key.repeat ? "" : SDL_GetScancodeName(event.key.scancode);
    }
    if (event.type != SDL_EVENT_MOUSE_BUTTON_DOWN && event.type != SDL_EVENT_MOUSE_BUTTON_UP) return "";
    const size_t button = event.button.button - 1U;
    return button < mouse_button_names.size() ? std::string(mouse_button_names[button]) : "";
}

bool is_key_name(const std::string& name) {
    return std::ranges::count(mouse_button_names, name) > 0 ||
           (!name.empty() && SDL_GetScancodeName(SDL_GetScancodeFromName(name.c_str())) == name);
}

std::optional<GuiEvent> ScreenEvents::translate(const SDL_Event& event) {
    GuiEvent made;
    switch (event.type) {
    case SDL_EVENT_MOUSE_MOTION:
        pointer_ = window_.to_pixels({event.motion.x, event.motion.y});
        if ((event.motion.state & SDL_BUTTON_LMASK) != 0) made.kind = GuiEvent::Kind::drag;
        break;
    case SDL_EVENT_TEXT_INPUT: made = {.kind = GuiEvent::Kind::text, .text = event.text.text}; break;
    case SDL_EVENT_MOUSE_WHEEL: made = {.kind = GuiEvent::Kind::wheel, .steps = -event.wheel.integer_y}; break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        pointer_ = window_.to_pixels({event.button.x, event.button.y});
        made = {.kind = GuiEvent::Kind::click, .right = event.button.button == SDL_BUTTON_RIGHT, .key = key_of(event)};
        break;
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_KEY_DOWN:
        shift_ = (event.key.mod & SDL_KMOD_SHIFT) != 0;
        if (event.key.down) made = {.kind = meaning_of(event.key), .key = key_of(event)};
        if (event.key.down && event.key.key == SDLK_V && (event.key.mod & SDL_KMOD_CTRL) != 0) {
            made = {.kind = GuiEvent::Kind::text, .key = made.key, .text = pasted_line()};
        }
        break;
    default: return std::nullopt;
    }
    made.pointer = pointer_;
    made.shift = shift_;
    return made;
}

}  // namespace unmoor
