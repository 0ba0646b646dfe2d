#pragma once

#include "client/weather_ambience.hpp"

namespace unmoor::audio {

/// Synthesises some seconds of the wind, the surf or a ship's rig in mono, which loop without a seam.
std::vector<i16> synthesise_air(AirSound::Kind kind);

}  // namespace unmoor::audio
