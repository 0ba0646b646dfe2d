#pragma once

#include "motion/sea.hpp"
#include "world/groups.hpp"

// The sea of a world. Without a system that raises them, it has no waves.
namespace unmoor {

/// How much of the open sea's waves reach a place, from 0 to 1.
struct ExposureQuery {
    static constexpr bool is_query = true;

    double x = 0.0;
    double z = 0.0;
    double exposure = 0.0;
};

inline double exposure_at(const World& world, double x, double z) {
    return world.ask(ExposureQuery{x, z}).exposure;
}

/// The sea at a moment that is no more than two seconds from the present. The world must outlive it.
inline Sea sea_of(const World& world, double tick) {
    return {Waves::at_tick(world.get<SeaState>(), tick),
            [&world](double x, double z) { return exposure_at(world, x, z); }};
}

inline Sea sea_of(const World& world) {
    return sea_of(world, static_cast<double>(world.record.tick));
}

/// Whether the wind has raised waves that may matter within `margin` of that height. Until it has, only groups feel the
/// swell, which spares everything else the cost.
inline bool is_sea_rough_near(const World& world, double y, double margin) {
    return Sea::may_reach(y, margin) &&
           world.get<SeaState>().roughness_at(static_cast<double>(world.record.tick)) > 0.0;
}

/// Puts the waves into a sample that was taken of still fluid.
inline FluidSample with_waves(const World& world, WorldPos point, const FluidSample& still) {
    if (still.holder != VolumeId::world || !is_sea_rough_near(world, point.xyz.y, 0.0)) return still;
    return sample_sea(world.terrain, sea_of(world), point);
}

/// The fluid at a point: in a hull, in a wave, or in the terrain.
inline FluidSample sample_fluid_at(const World& world, WorldPos point) {
    return with_waves(world, point, sample_fluid_at(volumes_near(world, {point, point}), point));
}

}  // namespace unmoor
