#include "motion/sea.hpp"

#include "voxel/currents.hpp"

namespace unmoor {
namespace {

/// Whether nothing parts a cell from the sea's top cell in the same line.
bool is_joined_to_sea(const Volume& terrain, Cell cell) {
    for (Cell each = cell; each.y < sea_top_cell; ++each.y) {
        if (!terrain.fluid(each)) return false;
    }
    for (Cell each = cell; each.y > sea_top_cell; --each.y) {
        const bool is_floor = each != cell && terrain.content()[terrain.block(each)].collides();
        if (is_floor || terrain.fluid(each)) return false;
    }
    return true;
}

}  // namespace

bool has_sea_surface(const Volume& terrain, WorldPos point) {
    Cell top = cell_of(point);
    top.y = sea_top_cell;
    const Fluid fluid = terrain.fluid(top);
    return fluid && terrain.content()[fluid.id()].swells && !terrain.fluid(top + Int3(0, 1, 0));
}

FluidSample sample_sea(const Volume& terrain, const Sea& sea, WorldPos point, double limit) {
    const Cell cell = cell_of(point);
    const bool is_at_sea =
        Sea::may_reach(point.xyz.y, 0.0) && has_sea_surface(terrain, point) && is_joined_to_sea(terrain, cell);
    const double exposure = is_at_sea ? sea.exposure(point.xyz.x, point.xyz.z) : 0.0;
    if (exposure == 0.0) {
        return sample_fluid_in({VolumeId::world, &terrain}, terrain.pose(), point, limit).value_or(FluidSample());
    }
    const WaveMotion wave = sea.waves.motion(point.xyz.x, point.xyz.z);
    const double depth = still_sea_height + exposure * wave.rise - point.xyz.y;
    if (depth <= 0.0) return {};
    const Cell wet{cell.x, std::min(cell.y, sea_top_cell), cell.z};
    const FluidType& fluid = terrain.content()[terrain.fluid(wet).id()];
    // The water lifts a body and lets it down, and does not carry it off.
    const double stirred = std::clamp((Sea::stirred_depth - max_wave_height - depth) / 4.0, 0.0, 1.0);
    return {.fluid = &fluid,
            .movement = terrain.content().effect_of(fluid).movement,
            .depth = std::min(depth, limit),
            .current = flow_at(terrain, wet) * double{fluid.current_speed} +
                       Vec3(0.0, exposure * wave.velocity.y * stirred, 0.0)};
}

std::vector<const Solid*> SeaSolid::among(Solids solids) const {
    std::vector<const Solid*> all(solids.begin(), solids.end());
    all.front() = this;
    return all;
}

}  // namespace unmoor
