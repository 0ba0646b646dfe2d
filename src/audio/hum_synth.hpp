#pragma once

#include "client/machine_ambience.hpp"

namespace unmoor::audio {

/// Synthesises two seconds of a machine's sound in mono, which loop without a seam. Their levels are alike.
std::vector<i16> synthesise_hum(Hum::Kind kind);

}  // namespace unmoor::audio
