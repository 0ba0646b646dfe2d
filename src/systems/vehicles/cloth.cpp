#include "systems/vehicles/cloth.hpp"

#include <numeric>
#include "systems/vehicles/craft.hpp"

namespace unmoor {
namespace {

/// In blocks. A curved sheet is two thick where its steps overlap, and so is one where it lies against a spar.
constexpr int thickest_sheet = 2;
/// How far out of a sail's belly the open air is looked for. It is a brick's side, so that a block bears only on the
/// cloth of the next brick.
constexpr int deepest_belly = Bricks::side;

bool is_cloth_state(const BlockState& block) {
    return is_cloth(*block.type);
}

/// The side of a patch's cube, so that a rig of any size has a few hundred patches at most.
int patch_side_for(i64 blocks) {
    return blocks <= 64 ? 1 : blocks <= 400 ? 2 : blocks <= 2500 ? 4 : Bricks::side;
}

bool is_solid_block(const Grid& grid, Cell cell) {
    const Brick* brick = grid.find_brick(containing<Bricks>(cell));
    return brick && brick->live.test(index_in<Bricks>(cell)) && brick->collides.test(index_in<Bricks>(cell));
}

/// Whether the wind gets at one side of a sheet, whose surface is `skin` cells from that block. It does if it can blow
/// straight in, or through the space before the sheet. One opening, such as a hatch, makes no draught.
bool is_open_side(const Grid& grid, Skyline& skyline, Cell cell, Face side, int skin) {
    if (skyline.sees_out(grid, cell + offset_of(side) * skin, side)) return true;
    for (int out = skin + 1; out <= deepest_belly; ++out) {
        const Cell air = cell + offset_of(side) * out;
        if (is_solid_block(grid, air)) break;
        int openings = 0;
        for (const Face way : all_faces) {
            if (axis_of(way) != axis_of(side) && skyline.sees_out(grid, air, way) && ++openings == 2) return true;
        }
    }
    return false;
}

/// The m² that a block of cloth spreads to a wind along an axis.
double area_across(const Grid& grid, Skyline& skyline, Cell cell, int axis) {
    std::array<int, 2> skins{};
    int layers = 1;
    for (const bool positive : {false, true}) {
        const Int3 step = offset_of(face_of(axis, positive));
        for (Cell next = cell + step; is_solid_block(grid, next); next = next + step) {
            ++skins[positive ? 1 : 0];
            if (1 + skins[0] + skins[1] > thickest_sheet) return 0.0;
            if (is_cloth_state(grid.content()[grid.block(next)])) ++layers;
        }
    }
    const bool is_open = is_open_side(grid, skyline, cell, face_of(axis, false), skins[0]) &&
                         is_open_side(grid, skyline, cell, face_of(axis, true), skins[1]);
    return is_open ? 1.0 / layers : 0.0;
}

/// The m² that a block spreads along x and along z. A sail block draws wherever it is. It faces as the row that it is
/// part of does, since builders do not mind which way they place it.
std::pair<double, double> areas_of(const Grid& grid, Skyline& skyline, Cell cell, StateId state) {
    const Content& content = grid.content();
    if (content[state].type->vehicle_part != vehicle_part::sail) {
        return {area_across(grid, skyline, cell, 0), area_across(grid, skyline, cell, 2)};
    }
    const auto runs_along = [&](Int3 step) {
        return is_cloth_state(content[grid.block(cell + step)]) || is_cloth_state(content[grid.block(cell - step)]);
    };
    const bool along_z = runs_along({0, 0, 1});
    const bool faces_x = along_z != runs_along({1, 0, 0}) ? along_z : axis_of(facing_of(content, state)) == 0;
    return faces_x ? std::pair(1.0, 0.0) : std::pair(0.0, 1.0);
}

std::vector<ClothPatch> cloth_patches_in(const Grid& grid, Skyline& skyline, const Brick& brick, int side) {
    // Until all are summed, `center` and `facing_x` are weighted by strength.
    std::map<Cell, ClothPatch> cubes;
    brick.solid().for_each([&](int spot) {
        const BlockType& type = *grid.content()[brick.block(spot)].type;
        if (!is_cloth(type)) return;
        const Cell cell = cell_at(brick.pos, spot);
        const auto [across_x, across_z] = areas_of(grid, skyline, cell, brick.block(spot));
        const double area = std::max(across_x, across_z);
        if (area == 0.0) return;
        const double strength = area * type.strength;
        ClothPatch& patch = cubes[{cell.x & -side, cell.y & -side, cell.z & -side}];
        patch.box = patch.box.joined(CellBox::at(cell));
        patch.center.xyz += center_of(cell).xyz * strength;
        patch.area += area;
        patch.strength += strength;
        patch.facing_x += strength * across_x / (across_x + across_z);
    });
    std::vector<ClothPatch> patches;
    patches.reserve(cubes.size());
    for (auto& [corner, patch] : cubes) {
        patch.center.xyz /= patch.strength;
        patch.facing_x /= patch.strength;
        patches.push_back(patch);
    }
    return patches;
}

void measure_sheet(ClothSheet& sheet) {
    CellBox box;
    double area = 0.0;
    for (const ClothPatch& patch : sheet.patches) {
        box = box.joined(patch.box);
        area += patch.area;
    }
    sheet.center = bounds_of(box).center();
    sheet.width = 1.0 + std::hypot(box.size().x - 1, box.size().z - 1);
    sheet.height = box.size().y;
    sheet.fullness = area / (sheet.width * sheet.height);
}

std::vector<ClothSheet> join_into_sheets(std::vector<ClothPatch> patches) {
    std::ranges::sort(patches, {}, [](const ClothPatch& patch) { return patch.box.min; });
    // Each patch leads to an earlier one of its sheet, and the first to itself.
    std::vector<size_t> leads(patches.size());
    std::iota(leads.begin(), leads.end(), size_t{0});
    const auto first_of = [&](size_t index) {
        while (leads[index] != index) index = leads[index] = leads[leads[index]];
        return index;
    };
    for (size_t one = 0; one < patches.size(); ++one) {
        const CellBox reach = patches[one].box.grown(1);
        for (size_t other = one + 1; other < patches.size() && patches[other].box.min.x <= reach.max.x; ++other) {
            if (!reach.overlaps(patches[other].box)) continue;
            const size_t a = first_of(one);
            const size_t b = first_of(other);
            leads[std::max(a, b)] = std::min(a, b);
        }
    }
    std::map<size_t, ClothSheet> by_first;
    for (size_t index = 0; index < patches.size(); ++index) by_first[first_of(index)].patches.push_back(patches[index]);
    std::vector<ClothSheet> sheets;
    sheets.reserve(by_first.size());
    for (auto& [first, sheet] : by_first) measure_sheet(sheets.emplace_back(std::move(sheet)));
    std::ranges::stable_sort(sheets, std::greater(),
                             [](const ClothSheet& sheet) { return sheet.fullness * sheet.width * sheet.height; });
    return sheets;
}

}  // namespace

bool is_cloth(const BlockType& type) {
    return type.vehicle_part == vehicle_part::sail || type.has(behaviour::cloth);
}

bool Cloth::may_be_in(const Grid& grid, const CellBox& box) {
    return std::ranges::any_of(grid.slots_in(box), [&](u32 slot) {
        return may_hold(grid.content(), grid.brick(slot).states, is_cloth_state);
    });
}

void Cloth::note_change(const Grid& grid, const CellBox& box) {
    for (const u32 slot : grid.slots_in(box)) {
        const Brick& brick = grid.brick(slot);
        int count = 0;
        if (may_hold(grid.content(), brick.states, is_cloth_state)) {
            brick.live.for_each([&](int spot) { count += is_cloth_state(grid.content()[brick.block(spot)]) ? 1 : 0; });
        }
        block_count_ += count - std::exchange(counts_[brick.pos], count);
        if (count == 0) counts_.erase(brick.pos);
        if (gathered_.patch_side != 0) gathered_.changed.insert(brick.pos);
    }
}

/// Cloth is judged from the cells of its own brick and the four beside it, and from the lines through those.
std::set<BrickPos> Cloth::stale_bricks(const Grid& grid) const {
    std::set<BrickPos> stale;
    std::array<std::set<BrickPos>, 3> rows;
    for (const BrickPos pos : std::exchange(gathered_.changed, {})) {
        stale.insert(pos);
        for (const Face side : horizontal_faces) stale.insert(pos + offset_of(side));
        for (int axis = 0; axis < 3; ++axis) {
            BrickPos row = pos;
            row[axis] = 0;
            rows[axis].insert(row);
        }
    }
    for (int axis = 0; axis < 3; ++axis) {
        for (const BrickPos row : rows[axis]) {
            if (!gathered_.skyline.remeasure(grid, row, axis)) continue;
            for (const auto& [pos, count] : counts_) {
                Int3 off = glm::abs(pos - row);
                off[axis] = 0;
                if (off.y == 0 && off.x + off.z <= 1) stale.insert(pos);
            }
        }
    }
    return stale;
}

const std::vector<ClothSheet>& Cloth::sheets(const Grid& grid) const {
    const int side = patch_side_for(block_count_);
    if (block_count_ == 0 || (side == gathered_.patch_side && gathered_.changed.empty())) return gathered_.sheets;
    std::set<BrickPos> stale = stale_bricks(grid);
    if (std::exchange(gathered_.patch_side, side) != side) {
        for (const auto& [pos, count] : counts_) stale.insert(pos);
    }
    bool differs = false;
    for (const BrickPos pos : stale) {
        if (!counts_.contains(pos)) {
            differs |= gathered_.patches.erase(pos) > 0;
            continue;
        }
        std::vector<ClothPatch> patches = cloth_patches_in(grid, gathered_.skyline, *grid.find_brick(pos), side);
        differs |= gathered_.patches[pos] != patches;
        gathered_.patches[pos] = std::move(patches);
    }
    if (differs) {
        std::vector<ClothPatch> all;
        for (const auto& [pos, some] : gathered_.patches) all.insert(all.end(), some.begin(), some.end());
        gathered_.sheets = join_into_sheets(std::move(all));
    }
    return gathered_.sheets;
}

}  // namespace unmoor
