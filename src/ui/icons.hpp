#pragma once

#include "content/content.hpp"
#include "ui/canvas.hpp"

namespace unmoor {

/// Pictures of the items of one content. A block's is its own mesh, seen from a corner.
class ItemIcons {
public:
    /// Within the square of that corner and side.
    void draw(Canvas& canvas, const Content& content, ItemId item, glm::vec2 corner, float side);

private:
    /// Within -1 to 1 on both axes, back to front.
    std::map<ItemId, std::vector<Canvas::Quad>> icons_;
};

}  // namespace unmoor
