#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

/// Makes the particles of a splash, thrown out from one place. `force` runs from 0 to 1, and `size` is in metres.
std::vector<Particle> make_splash(const Content& content, const FluidParticles& style, int count, float force,
                                  float size, Random& random);
/// Makes a particle that drifts in a fluid, within a few metres of the eye and nearer than the fog.
Particle make_drifting_particle(const Content& content, const FluidEffect& effect, Random& random);

}  // namespace unmoor
