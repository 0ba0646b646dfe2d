#include "voxel/flood_light.hpp"

#include <cstring>

#include "voxel/light_screens.hpp"
#include "voxel/section_index.hpp"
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

/// Spreads one channel's light a step into a layer, 32 cells at a time. Returns whether that raised any cell.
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

/// A screen in a padded plane. The sweeps take its cell to be opaque and dark, and its light is followed apart.
struct PlaneScreen {
    size_t at = 0;
    u8 loss = 1;
    /// The places of the neighbours that light crosses to. The place of the screen itself stands for each other side.
    std::array<size_t, all_faces.size()> open{};
};

/// Lets light into the screens and out of them, by one step. `held` is the plane of their levels. Returns whether that
/// raised any cell.
bool pass_screens(const Padding& padding, std::span<const PlaneScreen> screens, std::vector<u8>& held,
                  std::vector<u8>& levels, const std::vector<u8>& losses, std::vector<u8>& restless) {
    bool has_raised = false;
    for (const PlaneScreen& screen : screens) {
        int level = held[screen.at];
        for (const size_t next : screen.open) level = std::max(level, std::max(levels[next], held[next]) - screen.loss);
        has_raised |= std::exchange(held[screen.at], static_cast<u8>(level)) != level;
        for (const size_t next : screen.open) {
            if (level - losses[next] <= levels[next]) continue;
            levels[next] = static_cast<u8>(level - losses[next]);
            const size_t y = next / padding.layer;
            restless[y - 1] = restless[y] = restless[y + 1] = 1;
            has_raised = true;
        }
    }
    return has_raised;
}

/// Sweeps down the layers until none changes. Light dies within 15 steps, so that takes no more sweeps.
void spread_channel(const Padding& padding, std::vector<u8>& levels, const std::vector<u8>& losses,
                    std::span<const PlaneScreen> screens) {
    std::vector<u8> scratch(padding.layer);
    std::vector<u8> restless(padding.size.y + 2, 1);
    std::vector<u8> held(screens.empty() ? 0 : levels.size());
    for (const PlaneScreen& screen : screens) held[screen.at] = std::exchange(levels[screen.at], 0);
    for (bool again = true; std::exchange(again, false);) {
        for (size_t y = padding.size.y; y > 0; --y) {
            if (std::exchange(restless[y], 0) == 0) continue;
            if (!raise_layer(padding, &levels[y * padding.layer], &losses[y * padding.layer], scratch.data())) continue;
            restless[y - 1] = restless[y] = restless[y + 1] = 1;
            again = true;
        }
        again |= pass_screens(padding, screens, held, levels, losses, restless);
    }
    for (const PlaneScreen& screen : screens) levels[screen.at] = held[screen.at];
}

/// Makes the screen for the cell at an index of `cells`, and marks it as opaque in `losses`.
PlaneScreen place_screen(const Content& content, const CellBlock& cells, const Padding& padding, size_t index,
                         std::vector<u8>& losses) {
    const Int3 strides = cells.strides();
    const auto first = static_cast<int>(index);
    const Int3 inner(first % strides.z, first / strides.y, first % strides.y / strides.z);
    const auto place_of = [&](Int3 cell) {
        return cell.x + 1 + (cell.z + 1) * padding.row + (cell.y + 1) * padding.layer;
    };
    PlaneScreen screen{place_of(inner), std::exchange(losses[place_of(inner)], Light::max_level)};
    for (const Face face : all_faces) {
        const Cell next = cells.box.min + inner + offset_of(face);
        const bool is_open = cells.box.contains(next) &&
                             light_crosses(content, cells.states[index], face, cells.states[cells.index(next)]);
        screen.open[raw(face)] = is_open ? place_of(inner + offset_of(face)) : screen.at;
    }
    return screen;
}

/// The bits of sixteen `Light`s, and one channel of them.
using Lights = u16 __attribute__((vector_size(32)));
using Levels = u8 __attribute__((vector_size(16)));

void take_channel(const Light* lights, unsigned shift, u8* levels, size_t count) {
    size_t x = 0;
    for (; x + sizeof(Levels) <= count; x += sizeof(Levels)) {
        Lights some;
        std::memcpy(&some, lights + x, sizeof some);
        const auto taken = __builtin_convertvector((some >> static_cast<u16>(shift)) & 15, Levels);
        std::memcpy(levels + x, &taken, sizeof taken);
    }
    for (; x < count; ++x) levels[x] = (lights[x].bits >> shift) & 15U;
}

void put_channel(const u8* levels, unsigned shift, Light* lights, size_t count) {
    const auto others = static_cast<u16>(~(15U << shift));
    size_t x = 0;
    for (; x + sizeof(Levels) <= count; x += sizeof(Levels)) {
        Lights some;
        Levels given;
        std::memcpy(&some, lights + x, sizeof some);
        std::memcpy(&given, levels + x, sizeof given);
        some = (some & others) | __builtin_convertvector(given, Lights) << static_cast<u16>(shift);
        std::memcpy(static_cast<void*>(lights + x), &some, sizeof some);
    }
    for (; x < count; ++x) lights[x].bits = static_cast<u16>((lights[x].bits & others) | levels[x] << shift);
}

/// Stores the light loss of each cell of a row in `losses`, adds the light of the row's lamps, and appends the indices
/// of its screens.
void read_row(const Content& content, CellBlock& cells, size_t first, std::span<u8> losses,
              std::vector<size_t>& screens) {
    const StateId* const states = &cells.states[first];
    const Fluid* const fluids = &cells.fluids[first];
    Light* const lights = &cells.lights[first];
    const size_t rest = losses.size() - 1;
    const bool even = std::memcmp(states, states + 1, rest * sizeof *states) == 0 &&
                      std::memcmp(fluids, fluids + 1, rest * sizeof *fluids) == 0;
    const Optics usual = content.optics(CellValue{states[0], fluids[0]});
    if (even && usual.emission.bits == 0 && !is_screen(content, states[0])) {
        std::ranges::fill(losses, std::max<u8>(usual.opacity, 1));
        return;
    }
    for (size_t x = 0; x < losses.size(); ++x) {
        const Optics optics = content.optics(CellValue{states[x], fluids[x]});
        losses[x] = std::max<u8>(optics.opacity, 1);
        if (optics.opacity > 0 && !optics.hides_all && is_screen(content, states[x])) screens.push_back(first + x);
        if (optics.emission.bits != 0) lights[x] = LightLanes(lights[x]).brightest(LightLanes(optics.emission)).light();
    }
}

/// All the bits that are set in any of them.
u16 bits_in(std::span<const Light> lights) {
    constexpr size_t at_once = sizeof(Lights) / sizeof(Light);
    Lights all{};
    size_t at = 0;
    for (; at + at_once <= lights.size(); at += at_once) {
        Lights some;
        std::memcpy(&some, &lights[at], sizeof some);
        all |= some;
    }
    u16 bits = 0;
    for (; at < lights.size(); ++at) bits |= lights[at].bits;
    for (size_t lane = 0; lane < at_once; ++lane) bits |= all[lane];
    return bits;
}

bool is_dark(const LightLayer& light) {
    return light.uniform() && light.lanes(0).dark();
}

/// Gives the cells on one face of a section the light that reaches them from its neighbour there.
void let_in(const Content& content, const LightLayer& outside, Face face, CellBlock& cells) {
    if (is_dark(outside)) return;
    for_each_on_face(face, [&](int own, int across) {
        const LightLanes held(cells.lights[own]);
        const LightLanes offered = outside.lanes(across);
        if (held.covers(offered) || !light_crosses(content, cells.states[own], face, StateId::air)) return;
        const Optics optics = content.optics(CellValue{cells.states[own], cells.fluids[own]});
        cells.lights[own] = held.brightest(offered.entering(optics.opacity)).light();
    });
}

/// Whether so much light comes in that it costs less to flood a section than to follow it cell by cell.
bool is_well_lit(const Content& content, const Section& section, const LightsBeside& beside) {
    constexpr int levels_per_flood = 2000;
    int levels = 0;
    for (const Face face : all_faces) {
        const LightLayer* outside = beside[raw(face)];
        if (!outside || is_dark(*outside)) continue;
        for_each_on_face(face, [&](int own, int across) {
            if (const int sky = outside->sky().get(across); sky > 1) {
                levels += std::max(0, sky - content.optics(section.value(own)).opacity);
            }
        });
    }
    return levels > levels_per_flood;
}

}  // namespace

void flood_light(const Content& content, CellBlock& cells, int open_layers) {
    const Padding padding(cells.box.size());
    std::vector<u8> losses = padding.plane(Light::max_level);
    std::vector<u8> levels = padding.plane(0);
    Light* const lights = cells.lights.data();
    const size_t width = padding.size.x;
    std::vector<size_t> screened;
    padding.for_each_row(
        [&](size_t first, size_t at) { read_row(content, cells, first, {&losses[at], width}, screened); });
    const u16 lit = bits_in(cells.lights);
    const auto first_shut = ptrdiff_t{std::min(open_layers, padding.size.y)} + 1;
    std::fill(losses.begin() + first_shut * static_cast<ptrdiff_t>(padding.layer), losses.end(), Light::max_level);

    std::vector<PlaneScreen> screens;
    screens.reserve(screened.size());
    for (const size_t index : screened) screens.push_back(place_screen(content, cells, padding, index, losses));
    u8* const level = levels.data();
    for (const unsigned shift : {0U, 4U, 8U, 12U}) {
        if (((lit >> shift) & 15U) == 0) continue;
        padding.for_each_row([=](size_t first, size_t at) { take_channel(lights + first, shift, level + at, width); });
        spread_channel(padding, levels, losses, screens);
        padding.for_each_row([=](size_t first, size_t at) { put_channel(level + at, shift, lights + first, width); });
    }
}

void light_section(const Content& content, const Column& column, SectionPos pos, Section& section,
                   const LightsBeside& beside) {
    const CellBox box = cells_of(pos);
    const auto [lowest, highest] = std::ranges::minmax(column.height);
    const auto glows = [&](u16 state) { return content.optics(static_cast<StateId>(state)).emission.bits != 0; };
    const auto fluid_glows = [&](u16 id) { return content[static_cast<FluidId>(id)].optics.emission.bits != 0; };
    const bool has_lamp = std::ranges::any_of(section.blocks.palette(), glows) ||
                          std::ranges::any_of(section.fluids.ids.palette(), fluid_glows);
    // Under water the sky reaches into the top layer of a section that lies wholly below the heights.
    const bool sky_above = lowest <= box.max.y + 1;
    const bool is_rock = section.uniform() && content.optics(section.value(0)).hides_all;
    if (!has_lamp && (box.min.y >= highest || is_rock || (!sky_above && !is_well_lit(content, section, beside)))) {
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
    for (const Face face : all_faces) {
        if (const LightLayer* outside = beside[raw(face)]) let_in(content, *outside, face, cells);
    }
    flood_light(content, cells, Sections::side);
    section.light.assign(std::span(cells.lights).first(Sections::cell_count));
}

}  // namespace unmoor
