#pragma once

#include "ui/gui.hpp"

namespace unmoor {

/// In GUI units, with so many lines in view.
float code_box_height(int lines);

/// Shows Lua with its colours and the numbers of its lines, scrolls it and edits it. `marked` is a line to show as
/// faulty, from 1, or 0. Returns whether the text has changed. There is one such box at a time.
bool edit_code(Gui& gui, std::string& words, const Rect& rect, bool is_focused, int marked);

}  // namespace unmoor
