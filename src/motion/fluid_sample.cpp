#include "motion/fluid_sample.hpp"

#include <ranges>

#include "voxel/currents.hpp"
#include "voxel/hold.hpp"

namespace unmoor {
namespace {

/// How far (m) above the feet the fluid is sampled.
constexpr double sole = 0.05;

FluidSample make_fluid_sample(const Content& content, FluidId fluid, double depth, VolumeId holder) {
    if (fluid == FluidId::none || depth <= 0.0) return {.holder = holder};
    return {.fluid = &content[fluid],
            .movement = content.effect_of(content[fluid]).movement,
            .depth = depth,
            .holder = holder};
}

FluidSample sample_world_fluid(const Volume& world, WorldPos point, double limit) {
    const Cell own = cell_of(point);
    const Fluid fluid = world.fluid(own);
    if (!fluid) return {};
    Cell top = own;
    while (top.y < point.xyz.y + limit && world.fluid(top + Int3(0, 1, 0))) ++top.y;
    const double depth = top.y + surface_height(world.fluid(top), {}) - point.xyz.y;
    FluidSample fluid_sample = make_fluid_sample(world.content(), fluid.id(), std::min(depth, limit), VolumeId::world);
    if (fluid_sample.fluid) fluid_sample.current = flow_at(world, own) * double{fluid_sample.fluid->current_speed};
    return fluid_sample;
}

}  // namespace

std::optional<FluidSample> sample_fluid_in(const NamedVolume& named, const Pose& pose, WorldPos point, double limit) {
    if (named.id == VolumeId::world) return sample_world_fluid(*named.volume, point, limit);
    const Pool* pool = named.volume->pool_at(cell_of(pose.to_grid(point)));
    if (!pool || pool->awash) return std::nullopt;
    const double depth = (pose.to_world(pool->surface) - point).y;
    return make_fluid_sample(named.volume->content(), pool->fluid, std::min(depth, limit), named.id);
}

std::optional<FluidSample> Solid::fluid_sample(WorldPos /*point*/, double /*limit*/) const {
    return std::nullopt;
}

FluidSample sample_fluid_at(Solids solids, WorldPos point, double limit) {
    for (const Solid* solid : solids | std::views::reverse) {
        if (const std::optional<FluidSample> fluid_sample = solid->fluid_sample(point, limit)) return *fluid_sample;
    }
    return {};
}

FluidSample sample_fluid_at(std::span<const NamedVolume> volumes, WorldPos point, double limit) {
    for (const NamedVolume& named : volumes | std::views::reverse) {
        if (const std::optional<FluidSample> fluid_sample =
                sample_fluid_in(named, named.volume->pose(), point, limit)) {
            return *fluid_sample;
        }
    }
    return {};
}

FluidSample sample_fluid_around(Solids solids, WorldPos feet, double height) {
    FluidSample fluid_sample = sample_fluid_at(solids, feet + Vec3(0.0, sole, 0.0), height - sole);
    if (fluid_sample.fluid) fluid_sample.depth += sole;
    return fluid_sample;
}

}  // namespace unmoor
