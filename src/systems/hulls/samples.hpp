#pragma once

#include "voxel/grid.hpp"

namespace unmoor {

/// A piece of a block, as fluid meets it.
struct Sample {
    GridPos center;
    /// Of the box around it.
    Vec3 size;
    /// m³.
    double volume;
    /// kg/m³, before trimming.
    double density;
    /// As in `CellTraits`.
    double buoyancy;
    double drag;
};

/// Groups of up to this many blocks are sampled at eight points a block, so that even one block can tip.
constexpr i64 finely_sampled_blocks = 8;

/// Calls `visit(sample)` for the blocks of one brick that have mass. Floating and trimming share this, so a ship
/// floats just as it was trimmed to.
template <class Visit>
void for_each_sample(const Grid& grid, const Brick& brick, const BrickMask& among, Visit visit) {
    const bool fine = grid.block_count() <= finely_sampled_blocks;
    (brick.weighing() & among).for_each([&](int spot) {
        const BlockState& state = grid.content()[brick.block(spot)];
        const Geometry& form = *state.geometry;
        const CellTraits traits = grid.traits_of(brick.block(spot));
        if (form.collision.empty()) return;
        const Sample whole{corner_of(cell_at(brick.pos, spot)) + Vec3(form.centroid),
                           Vec3(form.extent.max - form.extent.min),
                           form.volume,
                           traits.density,
                           traits.buoyancy,
                           traits.drag};
        if (!fine) return visit(whole);
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 side = Vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5;
            visit(Sample{whole.center + side * whole.size / 2.0, whole.size / 2.0, whole.volume / 8.0, whole.density,
                         whole.buoyancy, whole.drag});
        }
    });
}

}  // namespace unmoor
