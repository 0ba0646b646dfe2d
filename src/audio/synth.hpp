#pragma once

#include <vector>

#include "model/effects.hpp"

namespace unmoor::audio {

/// Hz.
constexpr int sample_rate = 32000;

/// Synthesises variant number `take` of a sound, in mono; only mods have sound files. The same arguments give the same
/// samples. Every variant has the same peak, and ends in silence.
std::vector<i16> synthesise(Sound::What what, Timbre timbre, int take);

}  // namespace unmoor::audio
