#include "terrain/noise.hpp"

#include <cmath>

#include "base/random.hpp"

namespace unmoor {
namespace {

/// The slope at a lattice point, applied to an offset from it.
double ramp(u64 key, i64 x, i64 z, double dx, double dz) {
    const u64 bits =
        scramble(key + static_cast<u64>(x) * 0x9e3779b97f4a7c15ULL + static_cast<u64>(z) * 0xc2b2ae3d27d4eb4fULL);
    return (static_cast<i16>(bits) * dx + static_cast<i16>(bits >> 16U) * dz) / 32768.0;
}

double ease(double t) {
    return t * t * t * (t * (t * 6.0 - 15.0) + 10.0);
}

double gradient_noise(u64 key, double x, double z) {
    const double floor_x = std::floor(x);
    const double floor_z = std::floor(z);
    const auto ix = static_cast<i64>(floor_x);
    const auto iz = static_cast<i64>(floor_z);
    const double dx = x - floor_x;
    const double dz = z - floor_z;
    const double near = glm::mix(ramp(key, ix, iz, dx, dz), ramp(key, ix + 1, iz, dx - 1, dz), ease(dx));
    const double far = glm::mix(ramp(key, ix, iz + 1, dx, dz - 1), ramp(key, ix + 1, iz + 1, dx - 1, dz - 1), ease(dx));
    return glm::mix(near, far, ease(dz));
}

}  // namespace

double fractal_noise(u64 key, double x, double z, double wavelength, int octaves) {
    double sum = 0.0;
    double height = 1.4;
    x /= wavelength;
    z /= wavelength;
    for (int octave = 0; octave < octaves; ++octave) {
        // Turned and shifted, so that no two lattices line up with each other or with the blocks.
        const double turned_x = 0.8 * x + 0.6 * z + 0.37;
        const double turned_z = 0.8 * z - 0.6 * x + 0.61;
        sum += height * gradient_noise(keyed(key, octave), turned_x, turned_z);
        x = 2.0 * turned_x;
        z = 2.0 * turned_z;
        height /= 2.0;
    }
    return sum;
}

}  // namespace unmoor
