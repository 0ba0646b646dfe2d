#pragma once

#include <functional>

#include "model/waves.hpp"
#include "motion/fluid_sample.hpp"
#include "motion/volume_solid.hpp"

// The sea's waves, as a point or a body in the water meets them.
namespace unmoor {

/// The sea at one moment.
struct Sea {
    /// Metres under the still surface. Deeper water lies still in any weather.
    static constexpr double stirred_depth = 10.0;

    Waves waves;
    /// From 0 to 1, at x and z.
    std::function<double(double, double)> exposure;

    double height(double x, double z) const { return still_sea_height + exposure(x, z) * waves.rise(x, z); }
    /// Whether waves of any size could matter to what is within `margin` of that height.
    static bool may_reach(double y, double margin) {
        return y - margin < still_sea_height + max_wave_height && y + margin > still_sea_height - stirred_depth;
    }
};

/// Whether the line of cells through a point has the sea's surface in it.
bool has_sea_surface(const Volume& terrain, WorldPos point);

/// Samples the terrain's fluid with the waves on it. A crest does not rise through a block.
FluidSample sample_sea(const Volume& terrain, const Sea& sea, WorldPos point, double limit = 1.0);

/// The terrain as a solid, with waves on its sea. The sea must outlive it.
class SeaSolid final : public VolumeSolid {
public:
    SeaSolid(const Volume& terrain, const Sea& sea)
        : VolumeSolid({VolumeId::world, &terrain}), terrain_(terrain), sea_(sea) {}

    std::optional<FluidSample> fluid_sample(WorldPos point, double limit) const override {
        return sample_sea(terrain_, sea_, point, limit);
    }
    /// Those solids, with this one in place of their terrain.
    std::vector<const Solid*> among(Solids solids) const;

private:
    const Volume& terrain_;
    const Sea& sea_;
};

}  // namespace unmoor
