#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws particles as squares that face the eye, lit by the world's light where each is.
class ParticleLayer {
public:
    /// The scraps, with the figures' program in use; or the `puffs`, with that of veils. Positions are measured from
    /// the eye.
    void draw(const Replica& replica, const Particles& particles, const Viewpoint& view, double alpha, bool puffs);

private:
    FigureBuffer buffer_;
};

}  // namespace unmoor
