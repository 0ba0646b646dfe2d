#include "sim/groups/ballast.hpp"

#include "sim/groups/mass.hpp"

namespace unmoor {

namespace {

/// The solid blocks of one layer, each of weight 1.
Moments blocks_in_layer(const Grid& grid, int y) {
    CellBox layer = grid.bounds();
    layer.min.y = layer.max.y = y;
    Moments blocks;
    for (const u32 slot : grid.slots_in(layer)) {
        const Brick& brick = grid.brick(slot);
        brick.solid().for_each([&](int spot) {
            if (const Cell cell = cell_at(brick.pos, spot); cell.y == y)
                blocks.add_box(1.0, bounds_of(CellBox::at(cell)));
        });
    }
    return blocks;
}

/// The ballast's box, moved to lie as it does among all the lowest blocks, and shrunk to fit these.
GridBounds box_among(const Moments& own, const Moments& all, const GridBounds& ballast) {
    const auto spread = [](const Moments& blocks) {
        const Mat3 second = blocks.second / blocks.total;
        return glm::sqrt(Vec3(second[0][0], second[1][1], second[2][2]) - blocks.center() * blocks.center());
    };
    const GridPos center = ballast.center() + (own.center() - all.center());
    const Vec3 half = ballast.half_size() * glm::min(spread(own) / spread(all), 1.0);
    return {center - half, center + half};
}

}  // namespace

Trim share_ballast(const Grid& whole, const Grid& piece, Trim& trim) {
    Trim taken{trim.density_scale};
    if (trim.ballast_mass <= 0.0) return taken;
    int keel = whole.bounds().min.y;
    Moments all = blocks_in_layer(whole, keel);
    while (all.total == 0.0 && keel < whole.bounds().max.y) all = blocks_in_layer(whole, ++keel);
    const Moments own = blocks_in_layer(piece, keel);
    if (own.total == 0.0) return taken;

    taken.ballast_mass = trim.ballast_mass * own.total / all.total;
    taken.ballast = box_among(own, all, trim.ballast);
    Moments left = all;
    left.add(own, -1.0);
    trim = left.total > 0.0
               ? Trim{trim.density_scale, trim.ballast_mass - taken.ballast_mass, box_among(left, all, trim.ballast)}
               : Trim{trim.density_scale};
    return taken;
}

}  // namespace unmoor
