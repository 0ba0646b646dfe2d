#include "script/happening.hpp"

#include "script/open_tables.hpp"
#include "systems/actions/actions.hpp"
#include "systems/blasts/blast.hpp"
#include "systems/projectiles/projectiles.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/site.hpp"

namespace unmoor {

namespace {

using What = Happening::What;

ActorId id_if_creature(const Actor& actor) {
    return actor.is_player() ? ActorId::none : actor.record.id;
}

/// Of the block that is there now.
void tell_of(const Site& site, What what, const std::string& player = {}, ActorId creature = ActorId::none) {
    if (site.state() == StateId::air) return;
    Happening happening{what, player, site.volume, site.cell, site.state(), site.center()};
    happening.entity = creature;
    // A creature's placing goes under the name of its owner, who holds something else.
    const bool is_from_hand = what == What::block_placed && !site.by.is_creature;
    if (const Actor* placer = is_from_hand ? site.world.find_player(player) : nullptr) {
        happening.details = std::make_shared<HappeningDetails>(HappeningDetails{placer->record.inventory.held()});
    }
    site.world.emit(std::move(happening));
}

void tell_of_swing(World& world, ItemSwung& swing) {
    Happening happening{
        .what = What::item_swung, .player = swing.actor.record.name, .item = swing.actor.record.inventory.held().item};
    HappeningDetails details;
    if (swing.victim) {
        happening.at = bounds_of(world, *swing.victim).center();
        details.target = swing.victim->record.name;
        if (!swing.victim->is_player()) happening.entity = swing.victim->record.id;
    } else if (const std::optional<Click>& click = swing.click) {
        happening.volume = swing.volume;
        happening.cell = click->cell;
        happening.block = Site(world, swing.volume, click->cell).state();
        if (happening.block != StateId::air) {
            happening.at = world.pose_of(swing.volume).to_world(click->point);
            details.before = click->cell + offset_of(click->face);
        }
    }
    happening.details = std::make_shared<HappeningDetails>(std::move(details));
    world.emit(std::move(happening));
}

void tell_of_hit(World& world, ProjectileHit& hit) {
    const ActorRecord& record = hit.projectile.record;
    const Actor* player = record.shooter == ActorId::none ? std::as_const(world).find_player(record.owner) : nullptr;
    Happening happening{.what = What::projectile_hit, .player = player ? record.owner : "", .at = hit.at};
    HappeningDetails details{.data = lua::table_bytes_of(world, hit.projectile)};
    details.shot =
        HappeningDetails::Shot{record.id, record.kind, player ? player->record.id : record.shooter, hit.has_hurt};
    if (hit.victim) {
        details.target = hit.victim->record.name;
        happening.entity = id_if_creature(*hit.victim);
    } else {
        happening.volume = hit.volume;
        happening.cell = hit.cell;
        happening.block = Site(world, hit.volume, hit.cell).state();
        details.before = hit.cell + offset_of(hit.face);
    }
    happening.details = std::make_shared<HappeningDetails>(std::move(details));
    world.emit(std::move(happening));
}

void tell_of_seat_click(World& world, SeatClicked& click) {
    const Site seat(world, click.actor.record.footing.frame, click.seat);
    if (seat.state() == StateId::air) return;
    Happening happening{What::seat_clicked, click.actor.record.name, seat.volume, seat.cell, seat.state(),
                        seat.center()};
    happening.details = std::make_shared<HappeningDetails>(
        HappeningDetails{.stack = click.actor.record.inventory.held(), .button = click.is_right ? "right" : "left"});
    world.emit(std::move(happening));
}

}  // namespace

void install_happenings(Registry& registry) {
    registry.behaviours[behaviour::scripted_use] = {.use = [](Site& site, Actor& actor) {
        tell_of(site, What::block_used, actor.record.name, id_if_creature(actor));
        return true;
    }};
    registry.behaviours[behaviour::scripted_change] = {
        .scheduled_tick = [](Site& site) { tell_of(site, What::scheduled_tick); },
        .neighbour_change = [](Site& site, Face /*side*/) { tell_of(site, What::block_changed); },
        .arrival = [](Site& site) { tell_of(site, What::block_changed); }};
    registry.behaviours[behaviour::scripted_growth] = {.random_tick = [](Site& site) {
        tell_of(site, What::random_tick);
        return true;
    }};

    registry.listen<BlockPlaced>(
        [](World&, BlockPlaced& event) { tell_of(event.block, What::block_placed, event.block.by.player); });
    registry.listen<BlockBroken>(
        [](World&, BlockBroken& event) { tell_of(event.block, What::block_broken, event.block.by.player); });
    registry.listen<ItemUsed>([](World& world, ItemUsed& event) {
        world.emit(Happening{.what = What::item_used,
                             .player = event.actor.record.name,
                             .item = event.item,
                             .entity = id_if_creature(event.actor)});
    });
    registry.listen<ItemSwung>(tell_of_swing);
    registry.listen<ProjectileHit>(tell_of_hit);
    registry.listen<SeatClicked>(tell_of_seat_click);
    registry.listen<Exploded>([](World& world, Exploded& event) {
        const Blast& blast = event.blast;
        world.emit(
            Happening{.what = What::explosion, .player = blast.owner, .at = blast.center, .radius = blast.radius});
    });
    registry.listen<ActorDied>([](World& world, ActorDied& event) {
        if (event.actor.is_player()) return;
        world.emit(Happening{.what = What::entity_died,
                             .player = world.players.contains(event.harm.by) ? event.harm.by : "",
                             .at = position_of(world, event.actor),
                             .entity = event.actor.record.id});
    });
    registry.listen<PlayerSaid>([](World& world, PlayerSaid& event) {
        world.emit(Happening{.what = What::player_said, .player = event.player, .words = event.words});
    });
}

}  // namespace unmoor
