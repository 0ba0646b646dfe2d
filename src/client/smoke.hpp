#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

// Smoke, sparks and fireballs, in the world's axes.

/// Makes a particle of smoke that rises from a flame. A `lasting` one goes high.
Particle make_smoke(bool lasting, Random& random);
Particle make_spark(const Content& content, Random& random);
/// Makes the smoke of something that has burnt away or been put out.
std::vector<Particle> make_puff(Random& random);
/// Makes the particles of an explosion. `size` is the fireball's radius in metres.
std::vector<Particle> make_fireball(const Content& content, float size, Random& random);

}  // namespace unmoor
