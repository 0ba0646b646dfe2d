#pragma once

#include "model/display_face.hpp"
#include "render/renderer.hpp"
#include "ui/canvas.hpp"

namespace unmoor {

/// None if the block shows nothing, or if what the server has sent is malformed.
std::optional<DisplayFace> display_face_in(const BlockData& data);

/// Writes it on the front of the block's largest box, in the frame that `renderer` has just drawn.
void draw_display(Canvas& canvas, const DisplayFace& face, const Volume& volume, Cell cell, const Pose& pose,
                  const Renderer& renderer);

}  // namespace unmoor
