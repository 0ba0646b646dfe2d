#pragma once

#include "client/replica.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws the flames in every volume and on entities. Flames always point toward the world's up.
class FlameLayer {
public:
    /// The flame program must be in use, with face culling off. `sight` is the drawing distance in metres.
    void draw(Replica& replica, WorldPos eye, double alpha, double sight);

private:
    FigureBuffer buffer_;
};

}  // namespace unmoor
