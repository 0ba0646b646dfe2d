#pragma once

#include "ui/gui.hpp"
#include "ui/text_editor.hpp"

namespace unmoor {

/// Where and how `Gui::edit_text` shows a text.
struct TextBox {
    /// It takes the clicks in here. Each line has an equal share of its height.
    Rect rect;
    /// Shown while there is no text.
    std::string_view hint;
    TextLimits limits;
    bool is_focused = true;
    int lines = 1;
    float letters = style::letters;
    /// Left free at either side.
    float padding = 10.0F;
    bool is_centred = false;
};

}  // namespace unmoor
