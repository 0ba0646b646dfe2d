#include "terrain/noise.hpp"

#include <cmath>

namespace unmoor {
namespace {

constexpr u64 stride_x = 0x9e3779b97f4a7c15ULL;
constexpr u64 stride_y = 0xd6e8feb86659fd93ULL;
constexpr u64 stride_z = 0xc2b2ae3d27d4eb4fULL;

/// Half of `scramble`: only its high bits are good, and only they are used.
u64 stir(u64 corner) {
    return (corner ^ (corner >> 29U)) * 0xbf58476d1ce4e5b9ULL;
}

template <class Real>
Real ease(Real t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

template <class Real>
Real blend(Real from, Real to, Real t) {
    return from + (to - from) * t;
}

u64 whole(double floored) {
    return static_cast<u64>(static_cast<i64>(floored));
}

double gradient_noise(u64 key, double x, double z) {
    const double floor_x = std::floor(x);
    const double floor_z = std::floor(z);
    const u64 corner = key + whole(floor_x) * stride_x + whole(floor_z) * stride_z;
    const double dx = x - floor_x;
    const double dz = z - floor_z;
    const auto ramp = [&](int i, int k) {
        const u64 bits = stir(corner + i * stride_x + k * stride_z);
        return static_cast<i16>(bits >> 48U) * (dx - i) + static_cast<i16>(bits >> 32U) * (dz - k);
    };
    const double along = ease(dx);
    return blend(blend(ramp(0, 0), ramp(1, 0), along), blend(ramp(0, 1), ramp(1, 1), along), ease(dz)) / 32768.0;
}

/// Calls `visit(noise)` for each octave, coarsest first.
template <class Visit>
void for_each_octave(u64 key, double x, double z, int octaves, Visit visit) {
    for (int octave = 0; octave < octaves; ++octave) {
        // Turned and shifted, so that no two lattices line up with each other or with the blocks.
        const double turned_x = 0.8 * x + 0.6 * z + 0.37;
        const double turned_z = 0.8 * z - 0.6 * x + 0.61;
        visit(gradient_noise(key + octave * stride_y, turned_x, turned_z));
        x = 2.0 * turned_x;
        z = 2.0 * turned_z;
    }
}

}  // namespace

double fractal_noise(u64 key, double x, double z, double wavelength, int octaves) {
    double sum = 0.0;
    double height = 1.4;
    for_each_octave(key, x / wavelength, z / wavelength, octaves, [&](double noise) {
        sum += height * noise;
        height /= 2.0;
    });
    return sum;
}

double ridged_noise(u64 key, double x, double z, double wavelength, int octaves) {
    double sum = 0.0;
    double height = 0.55;
    for_each_octave(key, x / wavelength, z / wavelength, octaves, [&](double noise) {
        const double crest = std::max(0.0, 1.0 - 2.0 * std::abs(noise));
        sum += height * crest * crest;
        height *= 0.25 + 0.25 * crest;
    });
    return std::min(sum, 1.0);
}

float solid_noise(u64 key, Cell place, double width, double height) {
    // The key shifts the lattice, or all fields of one size would be zero at the same points.
    const auto shift = [&](unsigned byte) { return static_cast<u8>(key >> (8U * byte)) / 256.0; };
    const double x = (0.8 * place.x + 0.6 * place.z) / width + shift(0);
    const double y = place.y / height + shift(1);
    const double z = (0.8 * place.z - 0.6 * place.x) / width + shift(2);
    const u64 corner =
        key + whole(std::floor(x)) * stride_x + whole(std::floor(y)) * stride_y + whole(std::floor(z)) * stride_z;
    const auto dx = static_cast<float>(x - std::floor(x));
    const auto dy = static_cast<float>(y - std::floor(y));
    const auto dz = static_cast<float>(z - std::floor(z));
    const auto ramp = [&](int i, int j, int k) {
        const u64 bits = stir(corner + i * stride_x + j * stride_y + k * stride_z);
        const auto slope = [&](unsigned byte) { return static_cast<float>(static_cast<i8>(bits >> (8U * byte))); };
        return slope(7) * (dx - float(i)) + slope(6) * (dy - float(j)) + slope(5) * (dz - float(k));
    };
    const float along = ease(dx);
    const float across = ease(dz);
    const float low =
        blend(blend(ramp(0, 0, 0), ramp(1, 0, 0), along), blend(ramp(0, 0, 1), ramp(1, 0, 1), along), across);
    const float high =
        blend(blend(ramp(0, 1, 0), ramp(1, 1, 0), along), blend(ramp(0, 1, 1), ramp(1, 1, 1), along), across);
    return blend(low, high, ease(dy)) * (1.5F / 128.0F);
}

bool in_blotch(u64 key, int x, int z, double size, double share) {
    if (share >= 1.0) return true;
    // The noise is close to normal, and this is close to that distribution's quantile.
    const double tail = 1.0 - 2.0 * share;
    return fractal_noise(key, x, z, size, 2) > 0.33 * tail * (1.2 + 0.9 * tail * tail * tail * tail);
}

}  // namespace unmoor
