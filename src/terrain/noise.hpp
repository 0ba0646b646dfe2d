#pragma once

#include "base/types.hpp"

namespace unmoor {

/// Smooth noise over the plane, from about -1 to 1, with features about `wavelength` blocks across. Each further
/// octave adds detail of half the size and half the height.
double fractal_noise(u64 key, double x, double z, double wavelength, int octaves);

}  // namespace unmoor
