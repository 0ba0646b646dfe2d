#include "terrain/section_draft.hpp"

namespace unmoor {
namespace {

/// Caves are furnished this far under the ground, and further.
constexpr int furnished_depth = 9;
constexpr double pool_size = 15.0;
constexpr double pool_share = 0.16;

void lay_strata(SectionDraft& draft) {
    const std::vector<Stratum>& strata = draft.geography.nature.strata;
    const int highest = std::ranges::max(draft.lines, {}, &Line::ground).ground - 1;
    for (int y = draft.box.min.y; y <= std::min(highest, draft.box.max.y); ++y) {
        const Cell first{draft.box.min.x, y, draft.box.min.z};
        u16* const layer = &draft.states[draft.index_of(0, y)];
        const auto frays = [&](const Stratum& each) { return y >= each.below && y < each.below + strata_fray; };
        if (std::ranges::none_of(strata, frays)) {
            std::fill_n(layer, Column::line_count, raw(stratum_at(draft.geography, first)));
            continue;
        }
        for (int line = 0; line < Column::line_count; ++line) {
            layer[line] =
                raw(stratum_at(draft.geography, first + Int3(line % Sections::side, 0, line / Sections::side)));
        }
    }
    // Above the highest ground nothing was laid, so there is nothing to take away.
    const int layers = std::clamp(highest + 1 - draft.box.min.y, 0, Sections::side);
    const u64 laid = ((u64{1} << layers) - 1) << SectionDraft::apron;
    for (int line = 0; line < Column::line_count; ++line) {
        draft.for_each(~draft.solid[line] & laid, [&](int y) { draft.states[draft.index_of(line, y)] = 0; });
    }
}

void lay_soil(SectionDraft& draft, int index) {
    const Line& line = draft.lines[index];
    const int depth = std::max(line.soil_depth, line.biome->rock.empty() ? 0 : line.biome->rock_depth);
    for (int y = std::max(line.ground - depth, draft.box.min.y); y < line.ground - 1 && y <= draft.box.max.y; ++y) {
        if (!draft.is_solid(index, y)) continue;
        const bool soil = y >= line.ground - line.soil_depth &&
                          (draft.is_solid(index, y - 1) || !draft.geography.nature.falls(line.soil));
        if (const StateId state = soil ? line.soil : line.rock(y); state != StateId::air) draft.set(index, y, state);
    }
    draft.set(index, line.ground - 1, line.cover);
}

/// Whether fluid in a solid cell would have rock, or more of itself, under it and on all sides.
bool is_basin(const SectionDraft& draft, Cell cell) {
    const int line = Column::line_of(cell);
    return draft.is_solid(line, cell.y - 1) && std::ranges::all_of(horizontal_faces, [&](Face side) {
               const Cell beside = cell + offset_of(side);
               return draft.box.contains(Cell{beside.x, draft.box.min.y, beside.z}) &&
                      draft.is_solid(Column::line_of(beside), cell.y);
           });
}

/// `cell` is the hollow one over the floor.
void furnish_floor(SectionDraft& draft, Cell cell) {
    const Geography& geography = draft.geography;
    const int line = Column::line_of(cell);
    const Cell floor = cell - Int3(0, 1, 0);
    const Biome& biome = geography.nature.choose(Zone::cave, draft.lines[line].climate, cell.y);
    const bool dry = !is_under_lava(cell.y);
    if (biome.pools && dry && in_blotch(geography.streams[Stream::caves], cell.x, cell.z, pool_size, pool_share) &&
        is_basin(draft, floor)) {
        draft.set(line, floor.y, StateId::air);
        draft.pour(line, floor.y, biome.pools);
        return;
    }
    StateId cover = patch_at(geography, biome, cell, biome.cover);
    if (geography.nature.falls(cover) && !draft.is_solid(line, floor.y - 1)) cover = StateId::air;
    if (cover != StateId::air) draft.set(line, floor.y, cover);
    if (!dry) return;
    const StateId soil = cover == StateId::air ? stratum_at(geography, floor) : cover;
    if (const Plant* plant = pick_plant(geography, biome, cell, soil, {Habitat::ground})) {
        draft.set(line, cell.y, biome.shaded(plant->state));
    }
}

/// `cell` is the hollow one under the ceiling.
void furnish_ceiling(SectionDraft& draft, Cell cell) {
    const Geography& geography = draft.geography;
    const int line = Column::line_of(cell);
    const Biome& biome = geography.nature.choose(Zone::cave, draft.lines[line].climate, cell.y);
    const Plant* plant = pick_plant(geography, biome, cell, stratum_at(geography, cell), {Habitat::ceiling});
    if (!plant) return;
    Random random(keyed(geography.streams[Stream::plants] + plant->key, cell));
    const int lowest = std::max(cell.y + 1 - plant->height.draw(random), draft.box.min.y);
    for (int y = cell.y; y >= lowest && !draft.is_solid(line, y) && !is_under_lava(y); --y) {
        draft.set(line, y, plant->state);
    }
}

}  // namespace

void cut_caves(SectionDraft& draft) {
    constexpr int side = Sections::side / Lattice::side + 1;
    const int bottom = draft.height_of(0);
    const Knot first = containing<Lattice>(Cell{draft.box.min.x, bottom, draft.box.min.z});
    const float ceiling = std::ranges::max(draft.lines, {}, &Line::ceiling).ceiling;
    std::array<std::array<CaveSample, side * side>, 2> layers{};
    const auto sample_layer = [&](int level) {
        for (int i = 0; i < side * side; ++i) {
            layers[level % 2][i] = sample_caves(draft.geography.streams, first + Int3(i % side, level, i / side));
        }
    };

    for (int level = 0; level <= side && float(bottom + level * Lattice::side) < ceiling; ++level) {
        if (level == 0) sample_layer(0);
        sample_layer(level + 1);
        const auto& low = layers[level % 2];
        const auto& high = layers[(level + 1) % 2];
        for (const Knot knot : GridBox<Lattice>{{0, 0, 0}, {side - 2, 0, side - 2}}) {
            const auto at = [&](int corner) {
                return knot.x + knot_corners[corner].x + (knot.z + knot_corners[corner].z) * side;
            };
            CaveSample least = low[at(0)];
            CaveSample most = least;
            for (int corner = 0; corner < 4; ++corner) {
                least = glm::min(least, glm::min(low[at(corner)], high[at(corner)]));
                most = glm::max(most, glm::max(low[at(corner)], high[at(corner)]));
            }
            if (!may_be_hollow(least, most)) continue;
            for (const Cell cell : CellBox{cells_of(knot).min, cells_of(knot).min + Int3(3, 0, 3)}) {
                const LineWeights blend(cell.x, cell.z);
                const int line = Column::line_of(cell);
                const u64 cells = hollow_cells(blend([&](int corner) { return low[at(corner)]; }),
                                               blend([&](int corner) { return high[at(corner)]; }),
                                               bottom + level * Lattice::side, draft.lines[line].ceiling);
                draft.hollow[line] |= cells << (level * Lattice::side);
            }
        }
    }
    for (int line = 0; line < Column::line_count; ++line) {
        const u64 whole = draft.lines[line].solid_from(bottom);
        draft.hollow[line] &= whole;
        draft.solid[line] = whole & ~draft.hollow[line];
    }
}

void lay_ground(SectionDraft& draft) {
    const Nature& nature = draft.geography.nature;
    lay_strata(draft);
    u64 molten = 0;
    for (int bit = 0; bit < 64; ++bit) molten |= u64{is_under_lava(draft.height_of(bit))} << bit;
    for (int index = 0; index < Column::line_count; ++index) {
        lay_soil(draft, index);
        draft.for_each(draft.hollow[index] & molten, [&](int y) { draft.pour(index, y, nature.lava); });
        const Line& line = draft.lines[index];
        if (!line.flooded()) continue;
        const int highest = std::min(sea_level - 1, draft.box.max.y);
        for (int y = std::max(line.ground, draft.box.min.y); y <= highest; ++y) draft.pour(index, y, nature.water);
    }
}

void furnish_caves(SectionDraft& draft) {
    // A floor just over the section has its cover in it, and what hangs from a ceiling over it may reach into it.
    constexpr u64 floors = SectionDraft::own_cells | SectionDraft::own_cells << 1U;
    constexpr u64 ceilings = SectionDraft::own_cells | SectionDraft::own_cells << (Plant::max_hanging - 1U);
    static_assert(Plant::max_hanging <= SectionDraft::apron);
    for (int line = 0; line < Column::line_count; ++line) {
        const Cell foot = draft.box.min + Int3(line % Sections::side, 0, line / Sections::side);
        const int highest = draft.lines[line].ground - furnished_depth;
        draft.for_each(draft.hollow[line] & draft.solid[line] << 1U & floors, [&](int y) {
            if (y <= highest) furnish_floor(draft, {foot.x, y, foot.z});
        });
        draft.for_each(draft.hollow[line] & draft.solid[line] >> 1U & ceilings, [&](int y) {
            if (y <= highest) furnish_ceiling(draft, {foot.x, y, foot.z});
        });
    }
}

}  // namespace unmoor
