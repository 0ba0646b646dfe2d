#include "systems/fluids/sea_chart.hpp"

namespace unmoor {
namespace {

constexpr int max_height = 62;

int stack_of(Cell cell) {
    return (cell.x >> Bricks::shift & 3) | (cell.z >> Bricks::shift & 3) << 2;
}

u64 shifted(u32 layers, int by) {
    return by >= 0 ? u64{layers} << by : u64{layers} >> -by;
}

}  // namespace

bool may_be_wet(const WorldVolume& world, const CellBox& box) {
    for (const SectionPos pos : sections_touching(box)) {
        if (const Section* section = world.find(pos); section && !section->fluids.dry()) return true;
    }
    return false;
}

const SeaChart::Sheet& SeaChart::sheet_of(const Content& content, SectionPos pos, const FluidLayer& fluids) {
    const auto [entry, added] = sheets_.try_emplace(pos);
    Sheet& sheet = entry->second;
    if (!added) return sheet;
    if (fluids.uniform()) {
        sheet.still = fluids.get(0);
        sheet.stacks.fill({~0U, content[sheet.still.id()].is_source() ? ~0U : 0U});
        return sheet;
    }
    sheet.stacks.fill({0, ~0U});
    // From the top, so that the sea is met before the lava under it.
    for (int index = Sections::cell_count - 1; index >= 0; --index) {
        const Fluid fluid = fluids.get(index);
        if (fluid && !sheet.still && content[fluid.id()].is_source()) sheet.still = fluid;
        const Cell cell = cell_at(SectionPos(), index);
        Stack& stack = sheet.stacks[stack_of(cell)];
        if (fluid) stack.any |= 1U << cell.y;
        if (!fluid || fluid != sheet.still) stack.all &= ~(1U << cell.y);
    }
    return sheet;
}

Waters SeaChart::over(const WorldVolume& world, const WorldBounds& box) {
    CellBox cells = cells_of(box);
    // The layer above says whether the top one is full.
    ++cells.max.y;
    using enum Waters::Kind;
    Waters all;
    // In slabs that each share a layer with the one below.
    for (CellBox slab = cells; slab.min.y < cells.max.y; slab.min.y = slab.max.y) {
        slab.max.y = std::min(cells.max.y, slab.min.y + max_height - 1);
        const Waters next = over_slab(world, slab);
        if (slab.min.y == cells.min.y || (all.kind == sunk && next.fluid == all.fluid)) {
            all = next;
        } else if (all.kind == mixed || next.kind != dry) {
            return {mixed};
        }
    }
    return all;
}

Waters SeaChart::over_slab(const WorldVolume& world, const CellBox& cells) {
    const int height = cells.size().y;
    const u64 window = (u64{1} << height) - 1;
    u64 any = 0;
    u64 lacking = 0;
    Fluid still;
    for (const SectionPos pos : containing<Sections>(cells)) {
        const int shift = cells_of(pos).min.y - cells.min.y;
        const Section* section = world.find(pos);
        if (!section || section->fluids.dry()) {
            lacking |= shifted(~0U, shift);
            continue;
        }
        const Sheet& sheet = sheet_of(world.content(), pos, section->fluids);
        GridBox<Bricks> stacks = containing<Bricks>(cells.clipped(cells_of(pos)));
        stacks.max.y = stacks.min.y;
        for (const BrickPos brick : stacks) {
            const Stack& stack = sheet.stacks[stack_of(cells_of(brick).min)];
            const u64 wet = shifted(stack.any, shift) & window;
            if (wet != 0 && !still) still = sheet.still;
            any |= wet;
            lacking |= shifted(sheet.still == still ? ~stack.all : ~0U, shift);
        }
    }
    if (any == 0) return {};
    const int full_layers = std::countr_zero(lacking | ~window);
    if ((any >> full_layers) != 0) return {Waters::Kind::mixed};
    return {full_layers == height ? Waters::Kind::sunk : Waters::Kind::level, still.id(),
            cells.min.y + full_layers - 1 + surface_height(still, {})};
}

}  // namespace unmoor
