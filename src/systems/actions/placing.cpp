#include "systems/actions/placing.hpp"

#include "model/entity_view.hpp"
#include "motion/obstacles.hpp"
#include "motion/volume_solid.hpp"
#include "systems/claims/claiming.hpp"
#include "systems/menus/menus.hpp"
#include "world/access.hpp"
#include "world/actors.hpp"
#include "world/before.hpp"
#include "world/belongings.hpp"
#include "world/edit.hpp"
#include "world/effects.hpp"
#include "world/events.hpp"
#include "world/players.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

/// No block of a placing comes near an actor who is further than this (m) from its first.
constexpr double enclosing_reach = 5.0;

/// `frame` is what the body stands on, which its box turns with.
bool would_enclose(const Volume& volume, const CellEdits& edits, const WorldBounds& body, const Volume& frame) {
    return std::ranges::any_of(edits, [&](const CellEdit& edit) {
        const WorldPos corner = volume.pose().to_world(corner_of(edit.cell));
        if (body.distance_to(corner) > 3.0) return false;
        Grid lone(volume.content());
        lone.set({}, edit.value);
        lone.place({corner, volume.pose().rotation});
        const VolumeSolid solid({VolumeId::world, &lone});
        const Quat& rotation = frame.pose().rotation;
        const Stance stance =
            &frame == &volume ? stance_on(solid.id(), rotation, body.half_size()) : Stance{heading_of(rotation)};
        // A little smaller, since a player stood on a slightly older pose.
        return Obstacles(std::array<const Solid*, 1>{&solid}, body.half_size() - 0.01, stance,
                         {body.center(), body.center()})
            .overlaps(body.center());
    });
}

/// The edits that would place a block, if the game's own rules allow them.
Result<CellEdits> allowed_placing(World& world, const Actor& player, VolumeId volume, const Click& click,
                                  BlockId block) {
    const Content& content = *world.content;
    const Volume& target = *world.find_volume(volume);
    CellEdits placed = plan_placement(target, block, click);
    if (placed.empty()) return fail("there is no room, or nothing to hold it");
    for (const CellEdit& edit : placed) {
        UNMOOR_TRY(check_access(world, player.agent(), volume, edit.cell, Access::build));
    }
    const WorldPos place = target.pose().to_world(center_of(placed[0].cell));
    for (const Actor* other : living_near(world, WorldBounds{place, place}.grown(enclosing_reach))) {
        if (would_enclose(target, placed, bounds_of(world, *other), *world.find_volume(other->record.footing.frame))) {
            return other->is_player() ? fail("{} is in the way", other->record.name)
                                      : fail("the {} is in the way", content[other->record.kind].name);
        }
    }
    return placed;
}

}  // namespace

Result<> place_held(World& world, Actor& player, VolumeId volume, const Click& click) {
    const Content& content = *world.content;
    UNMOOR_LET(placed,
               allowed_placing(world, player, volume, click, content[player.record.inventory.held().item].block));
    const StateId planned = placed[0].value.state;
    const Site spot(world, volume, placed[0].cell, player.agent());
    const BeforePlace asked = world.emit(BeforePlace{player, spot, planned, content[planned].block});
    UNMOOR_TRY(asked.answer);
    if (asked.block != content[planned].block) {
        UNMOOR_LET(instead, allowed_placing(world, player, volume, click, asked.block));
        placed = std::move(instead);
    }
    if (const Result<> adopted = adopt_stray(world, player, volume); !adopted) {
        tell(world, player, "You cannot: " + adopted.error().message);
        return adopted;
    }
    UNMOOR_TRY(apply_edits(world, volume, placed, {player.agent(), Reason::edit, Access::build}));
    Site site(world, volume, placed[0].cell, player.agent());
    make_block_effect(site, Sound::What::placed);
    world.emit(BlockPlaced{site});
    use_up_held(world, player);
    player.record.statistics.add(Statistic::blocks_placed);
    if (site.type().has(behaviour::sign)) open_menu(site, player);
    return {};
}

}  // namespace unmoor
