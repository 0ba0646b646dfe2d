#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

/// The motes of an effect, measured from its `at`: a burst that fills a broken block, or a skirt round a blow.
std::vector<Particle> dust_of(const Content& content, const Effect& effect, Random& random);

}  // namespace unmoor
