#include "world/players.hpp"

#include "base/log.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"
#include "world/islands.hpp"
#include "world/spawn_point.hpp"

namespace unmoor {
namespace {

/// How far (m) over a deck a player who is put there moves with it.
constexpr double deck_reach = 3.0;

}  // namespace

Result<Actor*> enroll_player(World& world, const std::string& name) {
    if (Actor* known = world.find_player(name)) return known;
    UNMOOR_LET(spawn, spawn_footing(world));
    Actor& player = restore_player(world, {.name = name, .footing = spawn, .mode = world.record.settings.mode});
    if (player.record.mode == GameMode::creative) {
        for (const ItemId item : world.content->starter_kit()) player.record.inventory.add(*world.content, item, 1);
    }
    return &player;
}

Actor& restore_player(World& world, ActorRecord record) {
    if (record.id == ActorId::none || world.player_names.contains(record.id)) {
        record.id = static_cast<ActorId>(player_id_base + world.record.player_count++);
    }
    const std::string name = record.name;
    world.player_names[record.id] = name;
    Actor& player = world.players.add(name, {{}, std::move(record)});
    player.load(world.registry.component_types, player.record.components);
    return player;
}

Result<> connect_player(World& world, Actor& player, int view_distance) {
    if (!player.online()) {
        UNMOOR_TRY(load_group(world, player.record.footing.frame));
        player.record.velocity = Vec3(0.0);
        const auto is_later = [&](const Actor* other) { return other->record.name > player.record.name; };
        world.online.insert(std::ranges::find_if(world.online, is_later), &player);
        index_actor(world, player);
    }
    player.view_distance = view_distance;
    return {};
}

void disconnect_player(World& world, Actor& player) {
    world.emit(PlayerLeaving{player});
    unindex_actor(world, player);
    std::erase(world.online, &player);
    world.players.touch(player.record.name);
    player.view_distance = 0;
    player.is_operator = false;
    player.seating.reset();
}

SectionPos section_of(const World& world, const Actor& player) {
    return containing<Sections>(cell_of(position_of(world, player)));
}

Footing footing_at(World& world, WorldPos feet) {
    if (const Result<> loaded = load_islands_over(world, {feet, feet}); !loaded) {
        log::error("{}", loaded.error().message);
    }
    const std::vector<NamedVolume> near = volumes_near(world, WorldBounds{feet, feet}.grown(deck_reach));
    const auto below = cast_ray(near, feet + Vec3(0, 0.1, 0), {0, -1, 0}, deck_reach);
    const VolumeId frame = below ? below->volume : VolumeId::world;
    return {frame, world.find_volume(frame)->pose().to_grid(feet)};
}

void find_room_aboard(World& world, Actor& player) {
    const Group* ship = world.find_group(player.record.footing.frame);
    if (!ship || player.record.flying || player.record.seat) return;
    const Grid& grid = ship->grid;
    const GridPos feet = player.record.footing.feet;
    const Int3 up = offset_of(grid.up());
    const auto is_free = [&](GridPos place) {
        return !is_solid_at(grid, place + Vec3(up) * 0.3) && !is_solid_at(grid, place + Vec3(up) * 1.5);
    };
    bool has_floor = false;
    for (const Face side : all_faces) {
        const GridPos toe = feet + Vec3(offset_of(side)) * (player_rules.width / 2) + Vec3(up) * 0.1;
        has_floor |= cast_in({ship->record.id, &grid}, toe, -Vec3(up), deck_reach, &Geometry::collision).has_value();
    }
    if (has_floor && is_free(feet)) return;
    std::optional<GridPos> best;
    grid.for_each_block([&](Cell cell, StateId state) {
        const GridPos top = center_of(cell) + Vec3(up) * 0.5;
        if ((!best || glm::length(top - feet) < glm::length(*best - feet)) && grid.content()[state].collides() &&
            is_free(top)) {
            best = top;
        }
    });
    if (best) place_actor(world, player, {ship->record.id, *best});
}

void set_mode(Actor& player, GameMode mode) {
    player.record.mode = mode;
    if (mode != GameMode::creative) player.record.flying = false;
}

bool can_reach(const World& world, const Actor& player, VolumeId volume, Cell cell) {
    const Volume* target = world.find_volume(volume);
    if (!target || !target->bounds().grown(volume == VolumeId::world ? 0 : 1).contains(cell)) return false;
    if (!player.is_player()) {
        // A creature may be of any size, so its reach counts from its box.
        return bounds_of(world, player).distance_to(target->pose().to_world(center_of(cell))) <=
               (*world.content)[player.record.kind].reach + player_rules.reach + player_rules.reach_slack;
    }
    const GridPos eye = target->pose().to_grid(eye_above(position_of(world, player)));
    return bounds_of(CellBox::at(cell)).distance_to(eye) <= player_rules.reach + player_rules.reach_slack;
}

void tell(World& world, const Actor& player, std::string words) {
    if (player.is_player()) world.emit(PlayerTold{player.record.name, std::move(words)});
}

}  // namespace unmoor
