#include "window/screen_events.hpp"

#include "base/unicode.hpp"

namespace unmoor {
namespace {

/// A shortcut goes by the letter on its key.
GuiEvent::Kind meaning_of(const WindowEvent& key) {
    using Kind = GuiEvent::Kind;
    // Ctrl with Alt is AltGr, which types.
    const bool control = key.control && !key.alt;
    const bool repeats = key.key.place.empty();
    const auto shortcut = [&](Kind kind) { return control ? kind : Kind::none; };
    const auto meanings = std::to_array<std::pair<std::string_view, Kind>>({
        {"Backspace", Kind::backspace},
        {"Return", Kind::enter},
        {"Keypad Enter", Kind::enter},
        {"Escape", repeats ? Kind::none : Kind::escape},
        {"Tab", Kind::tab},
        {"Up", Kind::up},
        {"Down", Kind::down},
        {"Left", Kind::left},
        {"Right", Kind::right},
        {"Home", Kind::home},
        {"End", Kind::end},
        {"Delete", key.shift && !control ? Kind::cut : Kind::delete_ahead},
        {"Insert", key.shift && !control ? Kind::paste : shortcut(Kind::copy)},
        {"A", shortcut(Kind::select_all)},
        {"C", shortcut(Kind::copy)},
        {"V", shortcut(Kind::paste)},
        {"X", shortcut(Kind::cut)},
        {"Y", shortcut(Kind::redo)},
        {"Z", shortcut(key.shift ? Kind::redo : Kind::undo)},
    });
    for (const auto& [name, kind] : meanings) {
        if (name == key.meaning) return kind;
    }
    return Kind::none;
}

}  // namespace

std::optional<GuiEvent> ScreenEvents::translate(const WindowEvent& event) {
    using Kind = GuiEvent::Kind;
    GuiEvent made;
    switch (event.kind) {
    case WindowEvent::Kind::motion:
        pointer_ = event.position;
        made.kind = event.holds_left ? Kind::drag : event.holds_right ? Kind::right_drag : Kind::none;
        break;
    case WindowEvent::Kind::text: made = {.kind = Kind::text, .text = event.text}; break;
    case WindowEvent::Kind::compose:
        made = {.kind = Kind::compose, .text = event.text, .composed_caret = event.count};
        break;
    case WindowEvent::Kind::wheel: made = {.kind = Kind::wheel, .steps = event.count}; break;
    case WindowEvent::Kind::button_down:
        pointer_ = event.position;
        made = {.kind = Kind::click,
                .right = event.key.place == mouse_button_names[2],
                .key = event.key,
                .clicks = event.count};
        break;
    case WindowEvent::Kind::button_up: made.kind = Kind::release; break;
    case WindowEvent::Kind::key_up: shift_ = event.shift; break;
    case WindowEvent::Kind::key_down:
        shift_ = event.shift;
        made = {.kind = meaning_of(event), .key = event.key, .control = event.control};
        // Text input begins in the frame after a field gets the focus, and no text comes for the keys before that.
        if (made.kind == Kind::none && !window_.takes_text()) made.text = event.text;
        if (!made.text.empty()) made.kind = Kind::text;
        // That is as much as any field could take.
        if (made.kind == Kind::paste) made.text = utf8_prefix(clipboard_text(), Shaper::max_line_bytes);
        break;
    default: return std::nullopt;
    }
    // Freeing the mouse makes it report a motion, so only a key or a button counts.
    uses_pad_ &= made.key.place.empty();
    made.pointer = pointer_;
    made.shift = shift_;
    made.to_clipboard = set_clipboard_text;
    return made;
}

std::optional<GuiEvent> ScreenEvents::translate(PadEvent event) {
    uses_pad_ |= event.is_down;
    std::optional<GuiEvent> made = pad_.translate(event, pointer_);
    if (made) made->to_clipboard = set_clipboard_text;
    return made;
}

std::vector<GuiEvent> ScreenEvents::advance_pad(double seconds) {
    uses_pad_ |= window_.gamepads().sticks() != PadSticks();
    return pad_.advance(window_.gamepads(), seconds, pointer_, window_.size());
}

}  // namespace unmoor
