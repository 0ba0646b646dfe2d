#include "systems/weather/breakwaters.hpp"

namespace unmoor {
namespace {

constexpr int square_shift = 4;
static_assert(1 << square_shift == ExposureGrid::pitch && Sections::side % ExposureGrid::pitch == 0);
/// Fewer blocks in the surface of a square are a post or a buoy.
constexpr int least_breakwater_blocks = 3;
/// For each 255th of firmness, which makes 25 s in all.
constexpr u64 easing_ticks = 2;

CellBox surface_cells_of(SeaSquare square) {
    const Cell first{square.x * ExposureGrid::pitch, sea_top_cell, square.z * ExposureGrid::pitch};
    return {first, first + Int3(ExposureGrid::pitch - 1, 0, ExposureGrid::pitch - 1)};
}

bool has_built_surface(const Section& section, const CellBox& cells) {
    if (section.built.empty()) return false;
    int count = 0;
    for (const Cell cell : cells) {
        const int index = index_in<Sections>(cell);
        if (section.built.test(index) && section.block(index) != StateId::air) ++count;
    }
    return count >= least_breakwater_blocks;
}

void review_square(World& world, SeaSquare square) {
    const CellBox cells = surface_cells_of(square);
    const Section* section = world.terrain.find(containing<Sections>(cells.min));
    if (!section) return;
    const bool stands = has_built_surface(*section, cells);
    auto& state = world.get<Breakwaters>();
    const auto found = std::ranges::lower_bound(state.all, square, {}, &Breakwater::square);
    if (found != state.all.end() && found->square == square) {
        state.is_easing |= std::exchange(found->stands, stands) != stands;
        return;
    }
    constexpr int middle = ExposureGrid::pitch / 2;
    if (!stands || !world.generator->surface(cells.min.x + middle, cells.min.z + middle).flooded) return;
    state.all.insert(found, {square, true});
    state.is_easing = true;
}

}  // namespace

u8 Breakwaters::firmness_at(SeaSquare square) const {
    const auto found = std::ranges::lower_bound(all, square, {}, &Breakwater::square);
    return found != all.end() && found->square == square ? found->firmness : u8{0};
}

void review_breakwaters(World& world, const CellBox& box) {
    if (box.empty() || box.min.y > sea_top_cell || box.max.y < sea_top_cell) return;
    for (i32 x = box.min.x >> square_shift; x <= box.max.x >> square_shift; ++x) {
        for (i32 z = box.min.z >> square_shift; z <= box.max.z >> square_shift; ++z) review_square(world, {x, z});
    }
}

std::vector<SeaSquare> ease_breakwaters(World& world) {
    auto& state = world.get<Breakwaters>();
    std::vector<SeaSquare> changed;
    if (!state.is_easing || world.record.tick % easing_ticks != 0) return changed;
    for (Breakwater& each : state.all) {
        if (each.firmness == (each.stands ? 255 : 0)) continue;
        each.firmness = static_cast<u8>(each.firmness + (each.stands ? 1 : -1));
        changed.push_back(each.square);
    }
    std::erase_if(state.all, [](const Breakwater& each) { return !each.stands && each.firmness == 0; });
    state.is_easing = !changed.empty();
    return changed;
}

}  // namespace unmoor
