#include "world/ballast.hpp"

#include <map>
#include "world/moments.hpp"

namespace unmoor {
namespace {

template <class Visit>
void for_each_solid(const Grid& grid, Visit visit) {
    for (size_t slot = 0; slot < grid.brick_count(); ++slot) {
        grid.brick(slot).solid().for_each([&](int spot) { visit(cell_at(grid.brick(slot).pos, spot)); });
    }
}

/// Each weighs 1.
Moments blocks_up_to(const Grid& grid, int top) {
    Moments blocks;
    for_each_solid(grid, [&](Cell cell) {
        if (cell.y <= top) blocks.add_point(1.0, center_of(cell).xyz);
    });
    return blocks;
}

/// The ballast keeps its place relative to the middle of the bilge.
void move_bilge(Trim& trim, GridPos center) {
    const Vec3 shift = center - std::exchange(trim.bilge_center, center);
    trim.ballast = {trim.ballast.min + shift, trim.ballast.max + shift};
}

/// Takes that many blocks, whose middle is there, out of the bilge. A negative number adds them.
void shrink_bilge(Trim& trim, i64 blocks, GridPos middle) {
    const i64 left = trim.bilge_blocks - blocks;
    if (left <= 0) {
        trim = {trim.density_scale};
        return;
    }
    if (blocks > 0) trim.ballast_mass *= static_cast<double>(left) / static_cast<double>(trim.bilge_blocks);
    move_bilge(trim, trim.bilge_center +
                         (trim.bilge_center - middle) * (static_cast<double>(blocks) / static_cast<double>(left)));
    trim.bilge_blocks = left;
}

}  // namespace

void assign_ballast(const Grid& grid, Trim& trim) {
    std::map<int, i64> layers;
    for_each_solid(grid, [&](Cell cell) { ++layers[cell.y]; });
    trim.bilge_blocks = 0;
    for (auto layer = layers.begin(); trim.bilge_blocks * 3 < grid.solid_count(); ++layer) {
        trim.bilge_top = layer->first;
        trim.bilge_blocks += layer->second;
    }
    trim.bilge_center = GridPos(blocks_up_to(grid, trim.bilge_top).center());
}

Trim share_ballast(const Grid& piece, Trim& trim) {
    const Moments own = trim.bilge_blocks > 0 ? blocks_up_to(piece, trim.bilge_top) : Moments();
    if (own.total == 0.0) return {trim.density_scale};
    Trim taken = trim;
    taken.bilge_blocks = std::min(static_cast<i64>(own.total), trim.bilge_blocks);
    taken.ballast_mass *= static_cast<double>(taken.bilge_blocks) / static_cast<double>(trim.bilge_blocks);
    move_bilge(taken, GridPos(own.center()));
    const Vec3 half = glm::min(taken.ballast.half_size(), bounds_of(piece.bounds()).half_size());
    taken.ballast = {taken.ballast.center() - half, taken.ballast.center() + half};
    shrink_bilge(trim, taken.bilge_blocks, taken.bilge_center);
    return taken;
}

void rebalance(Trim& trim, Cell cell, bool added) {
    if (trim.bilge_blocks > 0 && cell.y <= trim.bilge_top) shrink_bilge(trim, added ? -1 : 1, center_of(cell));
}

}  // namespace unmoor
