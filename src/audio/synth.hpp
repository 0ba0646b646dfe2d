#pragma once

#include <vector>

#include "model/effects.hpp"

namespace unmoor::audio {

/// Hz.
constexpr int sample_rate = 32000;

/// Makes one take of a sound, in one channel. The same arguments give the same samples. Every take has the same
/// peak, and ends in silence.
std::vector<i16> synthesise(Sound::What what, Timbre timbre, int take);

}  // namespace unmoor::audio
