#include "sim/players/buckets.hpp"

#include "sim/blocks/edit.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/players.hpp"

namespace unmoor {

Result<> fill_bucket(World& world, Player& player) {
    const Content& content = *world.content;
    const WorldPos eye = eye_above(position_of(world, player));
    for (int step = 0; step <= player_rules.reach * 10; ++step) {
        const GridPos point((eye + player.record.look.direction() * (step / 10.0)).xyz);
        if (is_solid_at(world.terrain, point)) break;
        const Cell cell = cell_of(point);
        const CellValue there = world.terrain.value(cell);
        const FluidType& fluid = content[there.fluid.id()];
        const std::optional<ItemId> filled = fluid.source ? bucket_of(content, there.fluid.id()) : std::nullopt;
        if (!filled) continue;
        UNMOOR_TRY(apply_edits(world, VolumeId::world, {{cell, {there.state}}}));
        use_up_held(world, player, *filled);
        return {};
    }
    return fail("there is nothing to fill it from");
}

Result<> empty_bucket(const Site& clicked, Player& player, Face face) {
    const Content& content = clicked.content();
    const ItemType& bucket = content[player.record.inventory.held().item];
    const Site site = clicked.type().replaceable ? clicked : clicked.beside(face);
    const StateId stays = site.type().replaceable ? StateId::air : site.state();
    if (content[stays].geometry->collision_is_cube) return fail("there is no room");
    UNMOOR_TRY(apply_edits(site.world, site.volume,
                           {{site.cell, {stays, Fluid(bucket.fluid, content[bucket.fluid].max_level)}}}));
    use_up_held(site.world, player, bucket.remainder);
    return {};
}

}  // namespace unmoor
