#include "world/mass.hpp"

namespace unmoor {

void GridMass::update(const Grid& grid, const CellBox& changed) {
    bricks_.resize(grid.brick_count());
    for (const u32 slot : grid.slots_in(changed)) {
        const Brick& brick = grid.brick(slot);
        Moments fresh;
        brick.weighing().for_each([&](int spot) {
            const BlockState& state = grid.content()[brick.block(spot)];
            for (const BlockBox& box : state.geometry->collision) {
                fresh.add_box(double{grid.traits_of(brick.block(spot)).density} * box.volume(),
                              box.at(cell_at(brick.pos, spot)));
            }
        });
        sum_.add(std::exchange(bricks_[slot], fresh), -1.0);
        sum_.add(fresh, 1.0);
    }
}

physics::MassProperties GridMass::properties(const Trim& trim) const {
    Moments whole;
    whole.add(sum_, trim.density_scale);
    whole.add_box(trim.ballast_mass, trim.ballast);
    const double mass = whole.total;
    const Vec3 center = whole.center();
    // Taking the whole mass away at its centre leaves the spread about that centre.
    whole.add_point(-mass, center);
    return {mass, GridPos(center), whole.inertia()};
}

physics::MassProperties mass_of_remains(const Grid& grid) {
    // Running sums would still hold the rounding errors of all that has gone.
    GridMass fresh;
    fresh.update(grid, grid.bounds());
    Trim token;
    token.ballast_mass = 0.001;
    token.ballast = bounds_of(grid.bounds());
    return fresh.properties(token);
}

}  // namespace unmoor
