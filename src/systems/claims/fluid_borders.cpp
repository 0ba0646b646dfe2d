#include "systems/claims/fluid_borders.hpp"

#include "systems/claims/people.hpp"
#include "systems/claims/permissions.hpp"
#include "systems/claims/places.hpp"

namespace unmoor {

FluidBorders::FluidBorders(const World& world, SectionPos pos)
    : world_(world),
      has_claims_(has_claims_near(world, cells_of(pos)) || protected_spawn(world).overlaps(cells_of(pos))) {
    if (world.players.empty()) return;
    ships_ = claimed_groups_near(world, cells_of(pos));
    std::erase_if(ships_, [&](const Group* ship) {
        return company_near(world, ship->record.ownership.owner, ship->grid.world_bounds()).allows_accidents();
    });
}

u32 FluidBorders::closed_faces(Cell cell) const {
    const bool is_by_ship = !keeper_at(world_, cell) &&
                            std::ranges::any_of(ships_, [&](const Group* ship) { return touches(*ship, cell); });
    u32 closed = 0;
    for (const Face face : all_faces) {
        const Cell from = cell + offset_of(face);
        const Fluid fluid = world_.terrain.fluid(from);
        if (face == Face::down || !fluid) continue;
        // What is there already beside a ship, such as the pool that it floats in, stays.
        const bool is_stopped = is_by_ship ? !world_.terrain.fluid(cell) : crosses_claim(world_, {}, from, cell);
        if (is_stopped && !is_open_water(from)) closed |= 1U << raw(face);
    }
    return closed;
}

bool FluidBorders::is_open_water(Cell cell) const {
    if (cell.y >= sea_level || (*world_.content)[world_.terrain.fluid(cell).id()].touch != FluidTouch::quench) {
        return false;
    }
    const Surface surface = world_.generator->surface(cell.x, cell.z);
    return surface.flooded && cell.y >= surface.ground;
}

}  // namespace unmoor
