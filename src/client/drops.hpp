#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

/// The particles of a fluid, thrown out from one place. `force` runs from 0 to 1, and `size` is in metres.
std::vector<Particle> splash_of(const Content& content, const FluidParticles& style, int count, float force, float size,
                                Random& random);
/// One that drifts somewhere within a few metres, and this side of the fog.
Particle mote_of(const Content& content, const FluidEffect& effect, Random& random);

}  // namespace unmoor
