#pragma once

#include <vector>

#include "model/instruments.hpp"

namespace unmoor::audio {

/// The middle note of a note block, in mono at `sample_rate`. It ends in silence.
std::vector<i16> synthesise_note(Instrument instrument);

}  // namespace unmoor::audio
