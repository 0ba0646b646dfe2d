#pragma once

#include "base/random.hpp"

// Everything here uses only +, -, ×, ÷ and `floor`, so it gives the same bits on every machine.
namespace unmoor {

/// Each use of a world's seed has a stream of its own.
enum class Stream : u8 {
    continents,
    islands,
    ranges,
    ridges,
    hills,
    bluffs,
    mesas,
    dunes,
    temperature,
    humidity,
    springs,
    meanders,
    crags,
    mouths,
    caves,
    borders,
    patches,
    groves,
    trees,
    plants,
    strata,
    ores,
    grain,
    count,
};

class Streams {
public:
    explicit Streams(u64 seed) {
        for (size_t i = 0; i < keys_.size(); ++i) keys_[i] = keyed(scramble(seed), i);
    }
    u64 operator[](Stream stream) const { return keys_[raw(stream)]; }

private:
    std::array<u64, raw(Stream::count)> keys_{};
};

/// Smooth noise over the plane, from about -1 to 1, with features about `wavelength` blocks across. Each further
/// octave adds detail of half the size and half the height.
double fractal_noise(u64 key, double x, double z, double wavelength, int octaves);

/// From 0 to 1, with sharp crests. Detail gathers on the crests and leaves the valleys smooth.
double ridged_noise(u64 key, double x, double z, double wavelength, int octaves);

/// Smooth noise through space, from about -1 to 1, with features `width` across and `height` high.
float solid_noise(u64 key, Cell place, double width, double height);

/// Whether a place lies in the blotches, `size` blocks across, that cover about `share` of the plane.
bool in_blotch(u64 key, int x, int z, double size, double share);

constexpr int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

}  // namespace unmoor
