#pragma once

#include "content/content.hpp"
#include "ui/canvas.hpp"

namespace unmoor {

/// Draws and caches the icons of one content's items. A block's icon is its own mesh, seen from a corner.
class ItemIcons {
public:
    /// Draws an icon within the square of that corner and side.
    void draw(Canvas& canvas, const Content& content, ItemId item, glm::vec2 corner, float side);

private:
    /// Each icon's quads, from back to front, within -1 to 1 on both axes.
    std::map<ItemId, std::vector<Canvas::Quad>> icons_;
};

}  // namespace unmoor
