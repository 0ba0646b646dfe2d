#include "window/sdl_events.hpp"

#include <SDL3/SDL.h>
#include <memory>

namespace unmoor {
namespace {

/// Without Num Lock, the number pad has the keys that move the caret.
SDL_Keycode editing_key_of(const SDL_KeyboardEvent& key) {
    constexpr std::array<std::pair<SDL_Keycode, SDL_Keycode>, 8> pad{{{SDLK_KP_4, SDLK_LEFT},
                                                                      {SDLK_KP_6, SDLK_RIGHT},
                                                                      {SDLK_KP_8, SDLK_UP},
                                                                      {SDLK_KP_2, SDLK_DOWN},
                                                                      {SDLK_KP_7, SDLK_HOME},
                                                                      {SDLK_KP_1, SDLK_END},
                                                                      {SDLK_KP_0, SDLK_INSERT},
                                                                      {SDLK_KP_PERIOD, SDLK_DELETE}}};
    for (const auto& [number, meant] : pad) {
        // With Shift it types its number after all.
        if (key.key == number && (key.mod & (SDL_KMOD_NUM | SDL_KMOD_SHIFT)) == 0) return meant;
    }
    return key.key;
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

std::string key_of(const SDL_Event& event) {
    if (event.type == SDL_EVENT_KEY_DOWN || event.type == SDL_EVENT_KEY_UP) {
        return event.key.repeat ? "" : SDL_GetScancodeName(event.key.scancode);
    }
    if (event.type != SDL_EVENT_MOUSE_BUTTON_DOWN && event.type != SDL_EVENT_MOUSE_BUTTON_UP) return "";
    const size_t button = event.button.button - 1U;
    return button < mouse_button_names.size() ? std::string(mouse_button_names[button]) : "";
}

KeyPress press_of(const SDL_Event& event) {
    if (event.type != SDL_EVENT_KEY_DOWN || event.key.repeat) return {key_of(event)};
    const char plain = sign_for(SDL_GetKeyFromScancode(event.key.scancode, SDL_KMOD_NONE, false));
    const char typed = sign_for(typed_by(event.key));
    if (typed != 0) return {key_of(event), typed, typed != plain};
    // The event's own key is that of the US layout where the player's has no Latin letters.
    return {key_of(event), plain != 0 ? plain : sign_for(event.key.key)};
}

}  // namespace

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

std::string clipboard_text() {
    const std::unique_ptr<char, void (*)(void*)> held(SDL_GetClipboardText(), SDL_free);
    return held ? held.get() : "";
}

void set_clipboard_text(const std::string& words) {
    SDL_SetClipboardText(words.c_str());
}

std::optional<WindowEvent> window_event_of(const SDL_Event& event, float density) {
    using Kind = WindowEvent::Kind;
    WindowEvent made;
    switch (event.type) {
    case SDL_EVENT_QUIT: made.kind = Kind::quit; break;
    case SDL_EVENT_DROP_FILE: made = {.kind = Kind::dropped_file, .text = event.drop.data}; break;
    case SDL_EVENT_WINDOW_FOCUS_LOST: made.kind = Kind::focus_lost; break;
    case SDL_EVENT_TEXT_INPUT: made = {.kind = Kind::text, .text = event.text.text}; break;
    case SDL_EVENT_TEXT_EDITING:
        made = {.kind = Kind::compose, .text = event.edit.text, .count = event.edit.start};
        break;
    case SDL_EVENT_MOUSE_WHEEL: made = {.kind = Kind::wheel, .count = -event.wheel.integer_y}; break;
    case SDL_EVENT_MOUSE_MOTION:
        made = {.kind = Kind::motion,
                .position = glm::vec2(event.motion.x, event.motion.y) * density,
                .motion = {event.motion.xrel, event.motion.yrel},
                .holds_left = (event.motion.state & SDL_BUTTON_LMASK) != 0,
                .holds_right = (event.motion.state & SDL_BUTTON_RMASK) != 0};
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        made = {.kind = event.button.down ? Kind::button_down : Kind::button_up,
                .key = press_of(event),
                .position = glm::vec2(event.button.x, event.button.y) * density,
                .count = event.button.clicks};
        break;
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        // Where the layout has no Latin letters, SDL gives the key of the US layout.
        made = {.kind = event.key.down ? Kind::key_down : Kind::key_up,
                .key = press_of(event),
                .meaning = SDL_GetKeyName(editing_key_of(event.key)),
                .text = text_of(event.key),
                .shift = (event.key.mod & SDL_KMOD_SHIFT) != 0,
                .control = (event.key.mod & SDL_KMOD_CTRL) != 0,
                .alt = (event.key.mod & SDL_KMOD_ALT) != 0};
        break;
    default: return std::nullopt;
    }
    made.seconds = static_cast<double>(event.common.timestamp) / SDL_NS_PER_SECOND;
    return made;
}

}  // namespace unmoor
