#pragma once

#include <glm/glm.hpp>

#include "ui/bindings.hpp"

namespace unmoor {

/// Something that has happened to the window, in the same terms on every platform.
struct WindowEvent {
    enum class Kind : u8 {
        quit,
        dropped_file,
        focus_lost,
        /// The system has taken the captured mouse away at the player's word, as a browser does on Escape.
        mouse_freed,
        key_down,
        key_up,
        button_down,
        button_up,
        motion,
        wheel,
        text,
        compose
    };

    Kind kind{};
    /// Any steady clock.
    double seconds = 0.0;
    /// The key or the mouse button. It is empty for a key that repeats.
    KeyPress key;
    /// What a key means in the player's layout, by SDL's name for it, such as "Backspace" or "Z".
    std::string meaning;
    /// What a key types, the text or what is being composed, or the path of a file.
    std::string text;
    bool shift = false;
    /// Ctrl, or on a Mac the command key.
    bool control = false;
    bool alt = false;
    /// In pixels from the top left, and in the mouse's own counts.
    glm::vec2 position{0.0F};
    glm::vec2 motion{0.0F};
    /// The clicks in a row, the wheel's steps downward, or the caret within what is being composed.
    int count = 0;
    /// The buttons that are held during a motion.
    bool holds_left = false;
    bool holds_right = false;
};

/// Whether a key or a mouse button has that name in `Bindings`.
bool is_key_name(const std::string& name);
/// The `KeyLayout` of the keyboard layout that is in use.
std::string key_label(const std::string& place);

std::string clipboard_text();
void set_clipboard_text(const std::string& words);

}  // namespace unmoor
