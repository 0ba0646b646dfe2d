#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws particles as squares that face the eye, lit by the world's light where each is.
class ParticleLayer {
public:
    /// The figure program must be in use. Puffs are left to `SmokeLayer`.
    void draw(const Replica& replica, const Particles& particles, const Viewpoint& view, double alpha);

private:
    FigureBuffer buffer_;
};

}  // namespace unmoor
