#include "systems/fluids/fluid_probe.hpp"

#include "voxel/currents.hpp"

namespace unmoor {
namespace {}  // namespace

FluidProbe::Sounding FluidProbe::sound(WorldPos middle, double height) {
    const double low = middle.xyz.y - height / 2.0;
    const double high = low + height;
    Sounding result;
    Cell cell = cell_of(WorldPos(middle.xyz.x, low, middle.xyz.z));
    for (Fluid here = fluid(cell); cell.y < high; ++cell.y) {
        const Fluid above = fluid(cell + one_up);
        if (here) {
            result.wet +=
                std::max(0.0, std::min(high, cell.y + surface_height(here, above)) - std::max<double>(low, cell.y));
            result.fluid = here.id();
            result.cell = cell;
        }
        here = above;
    }
    result.wet /= height;
    return result;
}

std::optional<Waterline> FluidProbe::surface(WorldPos top, double bottom) {
    Cell cell = cell_of(top);
    while (!fluid(cell)) {
        if (cell.y-- <= bottom) return std::nullopt;
    }
    const FluidId found = fluid(cell).id();
    while (fluid(cell + one_up)) cell.y = section_->fluids.uniform() ? cells_of(*pos_).max.y : cell.y + 1;
    return Waterline{found, cell.y + surface_height(fluid(cell), {})};
}

Vec3 FluidProbe::flow(Cell cell) {
    const Fluid here = fluid(cell);
    if (!here || (world_.content()[here.id()].is_source() && !section_->fluids.currents)) return Vec3(0.0);
    if (std::exchange(flow_cell_, cell) != cell) flow_ = flow_at(world_, cell);
    return flow_;
}

}  // namespace unmoor
