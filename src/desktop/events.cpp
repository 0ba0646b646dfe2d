#include "desktop/events.hpp"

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

/// What a key types in the player's layout, with the modifiers that are held.
SDL_Keycode typed_by(const SDL_KeyboardEvent& key) {
    return SDL_GetKeyFromScancode(key.scancode, key.mod, false);
}

char sign_for(SDL_Keycode key) {
    if (key == SDLK_SLASH || key == SDLK_KP_DIVIDE) return '/';
    if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS) return '+';
    return key == SDLK_MINUS || key == SDLK_KP_MINUS ? '-' : '\0';
}

/// Empty for a key that types no character.
std::string text_of(const SDL_KeyboardEvent& key) {
    const SDL_Keycode character = typed_by(key);
    if (character < SDLK_SPACE || character == SDLK_DELETE ||
        (character & (SDLK_SCANCODE_MASK | SDLK_EXTENDED_MASK)) != 0 ||
        (key.mod & (SDL_KMOD_CTRL | SDL_KMOD_ALT | SDL_KMOD_GUI)) != 0) {
        return "";
    }
    std::array<char, 4> bytes{};
    return {bytes.data(), SDL_UCS4ToUTF8(character, bytes.data())};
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

KeyPress press_of(const SDL_Event& event) {
    if (event.type == SDL_EVENT_MOUSE_BUTTON_DOWN) return {key_of(event)};
    if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat) return {};
    const char plain = sign_for(SDL_GetKeyFromScancode(event.key.scancode, SDL_KMOD_NONE, false));
    const char typed = sign_for(typed_by(event.key));
    if (typed != 0) return {key_of(event), typed, typed != plain};
    // The event's own key is that of the US layout where the player's has no Latin letters.
    return {key_of(event), plain != 0 ? plain : sign_for(event.key.key)};
}

std::string key_label(const std::string& place) {
    const SDL_Scancode scancode = SDL_GetScancodeFromName(place.c_str());
    if (scancode == SDL_SCANCODE_UNKNOWN) return place;
    const std::string label = SDL_GetKeyName(SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true));
    return label.empty() ? place : label;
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
        made = {
            .kind = GuiEvent::Kind::click, .right = event.button.button == SDL_BUTTON_RIGHT, .key = press_of(event)};
        break;
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_KEY_DOWN:
        shift_ = (event.key.mod & SDL_KMOD_SHIFT) != 0;
        if (event.key.down) made = {.kind = meaning_of(event.key), .key = press_of(event)};
        // Text input begins in the frame after a field gets the focus, and SDL gives no text for the keys before that.
        if (event.key.down && !window_.takes_text()) made.text = text_of(event.key);
        if (!made.text.empty()) made.kind = GuiEvent::Kind::text;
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
