#include "systems/actions/buckets.hpp"

#include "systems/hulls/holds.hpp"
#include "systems/hulls/pouring.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/belongings.hpp"
#include "world/edit.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

/// Metres along the line of sight.
constexpr double search_step = 0.1;
constexpr double bucket_force = 0.15;

struct Supply {
    Site site;
    FluidId fluid;
};

/// The first source or pool that a player looks into. A pool too shallow to see counts where its floor is looked at.
std::optional<Supply> find_supply(World& world, const Actor& player) {
    const WorldPos eye = eye_above(position_of(world, player));
    const std::vector<NamedVolume> volumes = volumes_near(world, WorldBounds{eye, eye}.grown(player_rules.reach));
    std::optional<Supply> puddle;
    for (int step = 0; step * search_step <= player_rules.reach; ++step) {
        const WorldPos point = eye + player.record.look.direction() * (step * search_step);
        bool aboard = false;
        for (const auto& [id, volume] : volumes) {
            const GridPos at = volume->pose().to_grid(point);
            if (is_solid_at(*volume, at)) return puddle;
            const Pool* pool = volume->pool_at(cell_of(at));
            if (!pool) continue;
            aboard = true;
            puddle.reset();
            if (*pool) puddle.emplace(Site(world, id, cell_of(at)), pool->fluid);
            if (*pool && volume->pose().to_world(pool->surface).xyz.y > point.xyz.y) return puddle;
        }
        const FluidId fluid = world.terrain.fluid(cell_of(point)).id();
        if (!aboard && (*world.content)[fluid].is_source()) {
            return Supply{{world, VolumeId::world, cell_of(point)}, fluid};
        }
    }
    return std::nullopt;
}

void slosh(const Site& site, FluidId fluid) {
    site.world.emit(EffectMade{splash_effect(site.content(), fluid, site.volume, center_of(site.cell), bucket_force),
                               site.center()});
}

}  // namespace

Result<> fill_bucket(World& world, Actor& player) {
    const std::optional<Supply> supply = find_supply(world, player);
    const std::optional<ItemId> filled = supply ? bucket_of(*world.content, supply->fluid) : std::nullopt;
    if (!filled) return fail("there is nothing to fill it from");
    UNMOOR_TRY(check_access(world, player.agent(), supply->site.volume, supply->site.cell, Access::build));
    UNMOOR_TRY(world.emit(BeforeUseBucket{player, supply->site, supply->fluid}).answer);
    UNMOOR_LET(taken, draw_fluid(supply->site));
    slosh(supply->site, supply->fluid);
    // The last of a pool is mopped up, and does not fill the bucket.
    if (taken > 1.0 - least_pool) use_up_held(world, player, *filled);
    return {};
}

Result<> empty_bucket(const Site& clicked, Actor& player, Face face) {
    const ItemType& bucket = clicked.content()[player.record.inventory.held().item];
    // Aboard, fluid belongs to a compartment and not to a block.
    const BlockState& block = clicked.content()[clicked.state()];
    const bool soaks = clicked.volume == VolumeId::world && block.collides() && !block.geometry->collision_is_cube &&
                       !clicked.value().fluid && !player.sneaking;
    const Site site = clicked.type().replaceable || soaks ? clicked : clicked.beside(face);
    UNMOOR_TRY(check_access(site.world, player.agent(), site.volume, site.cell, Access::build));
    UNMOOR_TRY(site.world.emit(BeforeUseBucket{player, site, bucket.fluid, true}).answer);
    UNMOOR_TRY(pour_fluid(site, bucket.fluid));
    if (site.state() != StateId::air && site.type().replaceable) {
        UNMOOR_TRY(
            apply_edits(site.world, site.volume, {{site.cell, {StateId::air, site.value().fluid}}}, {player.agent()}));
    }
    if (site.find_volume()) slosh(site, bucket.fluid);
    use_up_held(site.world, player, bucket.remainder);
    return {};
}

}  // namespace unmoor
