#include "voxel/flood_light.hpp"

#include <cstring>

#include "voxel/world_volume.hpp"

namespace unmoor {
namespace {

/// The levels of 32 cells in a row.
using Run = u8 __attribute__((vector_size(32)));

Run load(const u8* from) {
    Run run;
    std::memcpy(&run, from, sizeof run);
    return run;
}

Run brightest(Run a, Run b) {
    return a > b ? a : b;
}

/// A box of cells with a border of one around it, in layers that are a whole number of runs long.
struct Padding {
    explicit Padding(Int3 inner)
        : size(inner), row(inner.x + 2), layer((row * (inner.z + 2) + sizeof(Run) - 1) / sizeof(Run) * sizeof(Run)) {}

    std::vector<u8> plane(u8 value) const { return std::vector<u8>(layer * (size.y + 2), value); }
    /// Calls `visit(index, at)` with the place of each row in the box and in a plane.
    template <class Visit>
    void for_each_row(Visit visit) const {
        size_t index = 0;
        for (int y = 1; y <= size.y; ++y) {
            for (int z = 1; z <= size.z; ++z, index += size.x) visit(index, 1 + z * row + y * layer);
        }
    }

    Int3 size;
    size_t row;
    size_t layer;
};

/// Lets one channel's light take a step into a layer. Whether that raised any cell.
bool raise_layer(const Padding& padding, u8* levels, const u8* losses, u8* scratch) {
    const size_t row = padding.row;
    const size_t layer = padding.layer;
    for (size_t at = 0; at < layer; at += sizeof(Run)) {
        const u8* const here = levels + at;
        const Run along = brightest(load(here - 1), load(here + 1));
        const Run across = brightest(load(here - row), load(here + row));
        const Run upright = brightest(load(here - layer), load(here + layer));
        const Run loss = load(losses + at);
        const Run raised = brightest(load(here), brightest(brightest(along, across), brightest(upright, loss)) - loss);
        std::memcpy(scratch + at, &raised, sizeof raised);
    }
    if (std::memcmp(scratch, levels, layer) == 0) return false;
    std::memcpy(levels, scratch, layer);
    return true;
}

/// Sweeps down the layers until none changes. Light dies within 15 steps, so that takes no more sweeps.
void spread_channel(const Padding& padding, std::vector<u8>& levels, const std::vector<u8>& losses) {
    std::vector<u8> scratch(padding.layer);
    std::vector<u8> restless(padding.size.y + 2, 1);
    for (bool again = true; std::exchange(again, false);) {
        for (size_t y = padding.size.y; y > 0; --y) {
            if (std::exchange(restless[y], 0) == 0) continue;
            if (!raise_layer(padding, &levels[y * padding.layer], &losses[y * padding.layer], scratch.data())) continue;
            restless[y - 1] = restless[y] = restless[y + 1] = 1;
            again = true;
        }
    }
}

/// Notes what each cell of a row takes, and lights its lamps. Returns all the bits of light that are in it.
u16 read_row(const Content& content, CellBlock& cells, size_t first, std::span<u8> losses) {
    const StateId* const states = &cells.states[first];
    const Fluid* const fluids = &cells.fluids[first];
    Light* const lights = &cells.lights[first];
    const size_t rest = losses.size() - 1;
    const bool even = std::memcmp(states, states + 1, rest * sizeof *states) == 0 &&
                      std::memcmp(fluids, fluids + 1, rest * sizeof *fluids) == 0;
    const size_t stretch = even ? losses.size() : 1;
    u16 lit = 0;
    for (size_t start = 0; start < losses.size(); start += stretch) {
        const Optics optics = content.optics(CellValue{states[start], fluids[start]});
        for (size_t x = start; x < start + stretch; ++x) {
            losses[x] = std::max<u8>(optics.opacity, 1);
            lit |= lights[x].bits |= optics.emission.bits;
        }
    }
    return lit;
}

}  // namespace

void flood_light(const Content& content, CellBlock& cells, int open_layers) {
    const Padding padding(cells.box.size());
    std::vector<u8> losses = padding.plane(Light::max_level);
    std::vector<u8> levels = padding.plane(0);
    Light* const lights = cells.lights.data();
    u16 lit = 0;
    const size_t width = padding.size.x;
    padding.for_each_row(
        [&](size_t first, size_t at) { lit |= read_row(content, cells, first, {&losses[at], width}); });
    const auto first_shut = ptrdiff_t{std::min(open_layers, padding.size.y)} + 1;
    std::fill(losses.begin() + first_shut * static_cast<ptrdiff_t>(padding.layer), losses.end(), Light::max_level);

    u8* const level = levels.data();
    for (const unsigned shift : {0U, 4U, 8U, 12U}) {
        if (((lit >> shift) & 15U) == 0) continue;
        padding.for_each_row([=](size_t first, size_t at) {
            for (size_t x = 0; x < width; ++x) level[at + x] = (lights[first + x].bits >> shift) & 15U;
        });
        spread_channel(padding, levels, losses);
        padding.for_each_row([=](size_t first, size_t at) {
            for (size_t x = 0; x < width; ++x) {
                u16& bits = lights[first + x].bits;
                bits = static_cast<u16>((bits & ~(15U << shift)) | level[at + x] << shift);
            }
        });
    }
}

void light_section(const Content& content, const Column& column, SectionPos pos, Section& section) {
    const CellBox box = cells_of(pos);
    const auto [lowest, highest] = std::ranges::minmax(column.height);
    const auto glows = [&](u16 state) { return content.optics(static_cast<StateId>(state)).emission.bits != 0; };
    const auto fluid_glows = [&](u16 id) { return content[static_cast<FluidId>(id)].optics.emission.bits != 0; };
    const bool has_lamp = std::ranges::any_of(section.blocks.palette(), glows) ||
                          std::ranges::any_of(section.fluids.ids.palette(), fluid_glows);
    // Under water the sky reaches into the top layer of a section that lies wholly below the heights.
    const bool sky_above =
        lowest <= box.max.y + 1 && !(section.uniform() && content.optics(section.value(0)).hides_all);
    if (!has_lamp && (box.min.y >= highest || !sky_above)) {
        section.light.fill_sky(box.min.y >= highest ? Light::max_level : 0);
        return;
    }

    // The layer above takes part for its sky light alone.
    CellBlock cells({box.min, box.max + one_up}, CellBlock::Layers::blocks_and_fluids);
    copy_section(section, pos, cells);
    cells.lights.resize(cells.states.size());
    for (int y = 0; y <= Sections::side; ++y) {
        Light* const lights = &cells.lights[y * Column::line_count];
        for (int line = 0; line < Column::line_count; ++line) {
            lights[line] = box.min.y + y >= column.height[line] ? open_sky : Light();
        }
    }
    flood_light(content, cells, Sections::side);
    section.light.assign(std::span(cells.lights).first(Sections::cell_count));
}

}  // namespace unmoor
