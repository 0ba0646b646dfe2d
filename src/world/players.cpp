#include "sim/players/players.hpp"

#include "sim/groups/groups.hpp"
#include "sim/players/spawn.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {
namespace {

/// How far (m) over a deck a player who is put there moves with it.
constexpr double deck_reach = 3.0;

}  // namespace

Result<Player*> enroll_player(World& world, const std::string& name) {
    if (const auto known = world.players.find(name); known != world.players.end()) return &known->second;
    UNMOOR_LET(spawn, spawn_footing(world));
    Player& player = world.players[name];
    player.record = {.name = name, .footing = spawn, .mode = world.record.settings.mode};
    if (player.record.mode == GameMode::creative) {
        for (const ItemId item : world.content->starter_kit()) player.record.inventory.add(*world.content, item, 1);
    }
    world.unsaved.players.insert(name);
    return &player;
}

WorldPos position_of(const World& world, const Player& player) {
    return world.position_of(player.record.footing);
}

SectionPos section_of(const World& world, const Player& player) {
    return containing<Sections>(cell_of(position_of(world, player)));
}

void place_player(World& world, Player& player, const Footing& footing) {
    player.record.footing = footing;
    player.record.seat.reset();
    player.seating.reset();
    player.record.health.fall = 0.0;
    player.grounded = false;
    player.velocity = Vec3(0.0);
    ++player.placement;
    world.unsaved.players.insert(player.record.name);
}

Footing footing_at(const World& world, WorldPos feet) {
    const std::vector<NamedVolume> near = volumes_near(world, WorldBounds{feet, feet}.grown(deck_reach));
    const auto below = cast_ray(near, feet + Vec3(0, 0.1, 0), {0, -1, 0}, deck_reach);
    const VolumeId frame = below ? below->volume : VolumeId::world;
    return {frame, world.find_volume(frame)->pose().to_grid(feet)};
}

void find_room_aboard(World& world, Player& player) {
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
    if (best) place_player(world, player, {ship->record.id, *best});
}

void set_mode(World& world, Player& player, GameMode mode) {
    player.record.mode = mode;
    if (mode != GameMode::creative) player.record.flying = false;
    world.unsaved.players.insert(player.record.name);
}

bool can_reach(const World& world, const Player& player, VolumeId volume, Cell cell) {
    const Volume* target = world.find_volume(volume);
    if (!target || !target->bounds().grown(volume == VolumeId::world ? 0 : 1).contains(cell)) return false;
    const GridPos eye = target->pose().to_grid(eye_above(position_of(world, player)));
    return bounds_of(CellBox::at(cell)).distance_to(eye) <= player_rules.reach + player_rules.reach_slack;
}

void tell(World& world, const Player& player, std::string words) {
    world.events.emplace_back(PlayerTold{player.record.name, std::move(words)});
}

}  // namespace unmoor
