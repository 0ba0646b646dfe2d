#pragma once

#include "render/renderer.hpp"
#include "ui/canvas.hpp"

namespace unmoor {

/// Writes the words of the signs that are near on their boards, in the frame that `renderer` has just drawn.
void draw_signs(Canvas& canvas, const Replica& replica, const Renderer& renderer);

/// Draws the names over other players' heads, in the same way.
void draw_names(Canvas& canvas, const Replica& replica, const Renderer& renderer);

}  // namespace unmoor
