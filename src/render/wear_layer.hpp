#pragma once

#include "client/replica.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws soot, cracks and pits on the blocks that blasts and blows have worn. There may be thousands, so each face is
/// one quad.
class WearLayer {
public:
    WearLayer();

    /// A blending figure program must be in use. It leaves its own texture bound.
    void draw(const Replica& replica, WorldPos eye, double alpha);

private:
    /// A layer for each stage.
    gl::Texture stages_;
    FigureBuffer buffer_;
};

}  // namespace unmoor
