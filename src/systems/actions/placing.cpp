#include "sim/players/placing.hpp"

#include "motion/obstacles.hpp"
#include "motion/volume_solid.hpp"
#include "sim/blocks/edit.hpp"
#include "sim/blocks/effects.hpp"
#include "sim/claims/claiming.hpp"
#include "sim/entities/entities.hpp"
#include "sim/mods.hpp"
#include "sim/players/belongings.hpp"
#include "sim/players/menus.hpp"
#include "sim/players/players.hpp"

namespace unmoor {

namespace {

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

}  // namespace

Result<> place_held(World& world, Player& player, VolumeId volume, const Click& click) {
    const Content& content = *world.content;
    const Volume& target = *world.find_volume(volume);
    const CellEdits placed = plan_placement(target, content[player.record.inventory.held().item].block, click);
    if (placed.empty()) return fail("there is no room, or nothing to hold it");
    for (const CellEdit& edit : placed) UNMOOR_TRY(check_access(world, volume, edit.cell, Access::build));
    for (const auto& [name, other] : world.players) {
        if (other.active() && would_enclose(target, placed, player_bounds(position_of(world, other)),
                                            *world.find_volume(other.record.footing.frame))) {
            return fail("{} is in the way", name);
        }
    }
    for (const auto& [id, entity] : world.entities) {
        if (content[entity.record.kind].lives() &&
            would_enclose(target, placed, bounds_of(world, entity), *world.find_volume(entity.record.footing.frame))) {
            return fail("the {} is in the way", content[entity.record.kind].name);
        }
    }
    if (const Result<> adopted = adopt_stray(world, player, volume); !adopted) {
        tell(world, player, "You cannot: " + adopted.error().message);
        return adopted;
    }
    UNMOOR_TRY(apply_edits(world, volume, placed));
    make_block_effect({world, volume, placed[0].cell}, Sound::What::placed);
    tell_mods({world, volume, placed[0].cell}, Happening::What::block_placed, player.record.name);
    use_up_held(world, player);
    player.record.statistics.add(Statistic::blocks_placed);
    if (Site site(world, volume, placed[0].cell); site.type().has(Behaviour::sign)) open_menu(site, player);
    return {};
}

}  // namespace unmoor
