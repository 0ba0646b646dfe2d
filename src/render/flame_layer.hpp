#pragma once

#include "client/replica.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws the fire of every volume, standing toward the world's up, and that on entities.
class FlameLayer {
public:
    /// With the program of flames in use, and both sides of a triangle drawn. `sight` is in metres.
    void draw(Replica& replica, WorldPos eye, double alpha, double sight);

private:
    FigureBuffer buffer_;
};

}  // namespace unmoor
