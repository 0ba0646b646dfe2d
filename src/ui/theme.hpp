#pragma once

#include "ui/gui.hpp"

// What the interface is made of: timber, brass, and the sea. The colours are in `style`.
namespace unmoor::theme {

/// Planks with their grain. They are alike wherever the rectangle lies.
void timber(Gui& gui, const Rect& rect, glm::vec4 colour);
/// A band of brass around the outside of a rectangle.
void brass_rim(Gui& gui, const Rect& rect, float width);
/// Timber in a brass rim, with a riveted plate on each corner.
void plaque(Gui& gui, const Rect& rect);
/// A board that stands out, and a hollow that is let in.
void board(Gui& gui, const Rect& rect, glm::vec4 colour);
void hollow(Gui& gui, const Rect& rect, glm::vec4 colour);

}  // namespace unmoor::theme
