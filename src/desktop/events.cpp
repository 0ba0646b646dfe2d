#include "desktop/events.hpp"

#include <SDL3/SDL.h>

#include "base/unicode.hpp"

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

/// A shortcut goes by the letter on its key. Where the layout has no Latin letters, SDL gives that of the US layout.
GuiEvent::Kind meaning_of(const SDL_KeyboardEvent& key) {
    using Kind = GuiEvent::Kind;
    const bool shift = (key.mod & SDL_KMOD_SHIFT) != 0;
    // Ctrl with Alt is AltGr, which types.
    const bool control = (key.mod & SDL_KMOD_CTRL) != 0 && (key.mod & SDL_KMOD_ALT) == 0;
    switch (editing_key_of(key)) {
    case SDLK_BACKSPACE: return Kind::backspace;
    case SDLK_RETURN:
    case SDLK_KP_ENTER: return Kind::enter;
    case SDLK_ESCAPE: return key.repeat ? Kind::none : Kind::escape;
    case SDLK_TAB: return Kind::tab;
    case SDLK_UP: return Kind::up;
    case SDLK_DOWN: return Kind::down;
    case SDLK_LEFT: return Kind::left;
    case SDLK_RIGHT: return Kind::right;
    case SDLK_HOME: return Kind::home;
    case SDLK_END: return Kind::end;
    case SDLK_DELETE: return shift && !control ? Kind::cut : Kind::delete_ahead;
    case SDLK_INSERT: return control ? Kind::copy : shift ? Kind::paste : Kind::none;
    case SDLK_A: return control ? Kind::select_all : Kind::none;
    case SDLK_C: return control ? Kind::copy : Kind::none;
    case SDLK_V: return control ? Kind::paste : Kind::none;
    case SDLK_X: return control ? Kind::cut : Kind::none;
    case SDLK_Y: return control ? Kind::redo : Kind::none;
    case SDLK_Z: return !control ? Kind::none : shift ? Kind::redo : Kind::undo;
    default: return Kind::none;
    }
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

/// As much of the clipboard as any field could take.
std::string pasted_text() {
    const std::unique_ptr<char, void (*)(void*)> held(SDL_GetClipboardText(), SDL_free);
    return std::string(utf8_prefix(held ? held.get() : "", Shaper::max_line_bytes));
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
        if ((event.motion.state & SDL_BUTTON_RMASK) != 0) made.kind = GuiEvent::Kind::right_drag;
        if ((event.motion.state & SDL_BUTTON_LMASK) != 0) made.kind = GuiEvent::Kind::drag;
        break;
    case SDL_EVENT_TEXT_INPUT: made = {.kind = GuiEvent::Kind::text, .text = event.text.text}; break;
    case SDL_EVENT_TEXT_EDITING:
        made = {.kind = GuiEvent::Kind::compose, .text = event.edit.text, .composed_caret = event.edit.start};
        break;
    case SDL_EVENT_MOUSE_WHEEL: made = {.kind = GuiEvent::Kind::wheel, .steps = -event.wheel.integer_y}; break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        pointer_ = window_.to_pixels({event.button.x, event.button.y});
        made = {.kind = GuiEvent::Kind::click,
                .right = event.button.button == SDL_BUTTON_RIGHT,
                .key = press_of(event),
                .clicks = event.button.clicks};
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP: made.kind = GuiEvent::Kind::release; break;
    case SDL_EVENT_KEY_UP:
    case SDL_EVENT_KEY_DOWN:
        shift_ = (event.key.mod & SDL_KMOD_SHIFT) != 0;
        if (event.key.down) made = {.kind = meaning_of(event.key), .key = press_of(event)};
        // Text input begins in the frame after a field gets the focus, and SDL gives no text for the keys before that.
        if (event.key.down && made.kind == GuiEvent::Kind::none && !window_.takes_text()) {
            made.text = text_of(event.key);
        }
        if (!made.text.empty()) made.kind = GuiEvent::Kind::text;
        if (made.kind == GuiEvent::Kind::paste) made.text = pasted_text();
        made.control = (event.key.mod & SDL_KMOD_CTRL) != 0;
        made.to_clipboard = [](const std::string& words) { SDL_SetClipboardText(words.c_str()); };
        break;
    default: return std::nullopt;
    }
    // Freeing the mouse makes it report a motion, so only a key or a button counts.
    uses_pad_ &= made.key.place.empty();
    made.pointer = pointer_;
    made.shift = shift_;
    return made;
}

std::optional<GuiEvent> ScreenEvents::translate(PadEvent event) {
    uses_pad_ |= event.is_down;
    return pad_.translate(event, pointer_);
}

std::vector<GuiEvent> ScreenEvents::advance_pad(double seconds) {
    uses_pad_ |= window_.gamepads().sticks() != PadSticks();
    return pad_.advance(window_.gamepads(), seconds, pointer_, window_.size());
}

}  // namespace unmoor
