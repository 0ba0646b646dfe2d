#pragma once

#include "terrain/nature.hpp"
#include "terrain/noise.hpp"

namespace unmoor {

/// The lie of the land at one point, before rivers cut it.
struct Land {
    double height = 0.0;
    /// How far inland the point is: below 0 at sea, and about 0.1 at a hundred blocks from the coast.
    double inland = 0.0;
    /// How much of the height is mountain.
    double uplift = 0.0;
    /// As `Landform::terraces`.
    double terraces = 0.0;
    /// From about -1 to 1, changing within a few dozen blocks: it makes the spurs and gullies of a slope.
    double grain = 0.0;
    Climate climate;

    /// Returns `level` with the land's benches and cliffs cut into it. It leaves the waterside as it is.
    double terraced(double level) const;
};

/// Continents have seas inside them. Islands lie in one ocean, so that a ship can get from any coast to nearly any
/// other.
enum class Landmass : u8 { continents, islands };

/// Continents, islands, hills and mountain ranges.
class Relief {
public:
    static constexpr double max_height = 190.0;

    Relief(const Nature& nature, const Streams& streams, Landmass landmass)
        : nature_(nature), streams_(streams), landmass_(landmass) {}

    Landmass landmass() const { return landmass_; }

    Land at(double x, double z) const;
    double inland(double x, double z) const;
    /// A smooth height, in no unit, down which rivers run.
    double watershed(double x, double z) const;

private:
    double noise(Stream stream, double x, double z, double wavelength, int octaves) const {
        return fractal_noise(streams_[stream], x, z, wavelength, octaves);
    }
    /// From 0 to 1: how much of a mountain range there is.
    double range(double x, double z) const;
    double lowland(double x, double z, const Land& land, const Landform& form) const;

    const Nature& nature_;
    const Streams& streams_;
    Landmass landmass_;
};

}  // namespace unmoor
