#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws particles as squares that face the eye, lit by the world's light where each is.
class ParticleLayer {
public:
    /// Draws the textured particles, with the figure program in use; or, if `puffs`, the round translucent ones, with
    /// the veil program in use.
    void draw(const Replica& replica, const Particles& particles, const Viewpoint& view, double alpha, bool puffs);

private:
    FigureBuffer buffer_;
};

}  // namespace unmoor
