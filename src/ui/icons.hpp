#pragma once

#include "content/content.hpp"
#include "ui/canvas.hpp"

namespace unmoor {

/// The picture of an item, within -1 to 1 on both axes, back to front. A block's is its own mesh, seen from a corner.
std::vector<Canvas::Quad> icon_of(const Content& content, ItemId item);

}  // namespace unmoor
