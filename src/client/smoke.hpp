#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

// Smoke, sparks and fireballs, in the world's axes.

/// One that rises from a flame. A `lasting` one goes high.
Particle smoke_of(bool lasting, Random& random);
Particle spark_of(const Content& content, Random& random);
/// Of something that has burnt away or been put out.
std::vector<Particle> puff_of(Random& random);
/// `size` is that of the fireball, in metres from its middle.
std::vector<Particle> fireball_of(const Content& content, float size, Random& random);

}  // namespace unmoor
