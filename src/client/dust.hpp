#pragma once

#include "base/random.hpp"
#include "client/particles.hpp"

namespace unmoor {

/// Makes the dust of an effect, relative to its `at`: a burst that fills a broken block, or a ring around an impact.
/// Each particle shows a scrap of the block's texture.
std::vector<Particle> make_dust(const Content& content, const Effect& effect, Random& random);

}  // namespace unmoor
