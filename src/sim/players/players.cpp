#include "sim/players/players.hpp"

#include "sim/streaming.hpp"
#include "terrain/sites.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {
namespace {

/// How far (m) below the world a player falls before being brought back.
constexpr double rescue_depth = 64.0;
/// How far (m) over a deck a player who is put there moves with it.
constexpr double deck_reach = 3.0;

Result<Footing> spawn_footing(World& world) {
    Cell cell = find_spawn(*world.generator);
    UNMOOR_TRY(load_terrain(world, CellBox::at(cell)));
    cell.y =
        std::max<int>(cell.y, world.columns.find(column_of(containing<Sections>(cell)))->height[Column::line_of(cell)]);
    return Footing{VolumeId::world, corner_of(cell) + Vec3(0.5, 0.0, 0.5)};
}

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
    return world.find_volume(player.record.footing.frame)->pose().to_world(player.record.footing.feet);
}

SectionPos section_of(const World& world, const Player& player) {
    return containing<Sections>(cell_of(position_of(world, player)));
}

void place_player(World& world, Player& player, const Footing& footing) {
    player.record.footing = footing;
    player.grounded = false;
    ++player.placement;
    world.unsaved.players.insert(player.record.name);
}

Footing footing_at(const World& world, WorldPos feet) {
    std::vector<NamedVolume> near{{VolumeId::world, &world.terrain}};
    for (const auto& [id, group] : world.groups) {
        if (group.grid.world_bounds().distance_to(feet) <= deck_reach) near.push_back({id, &group.grid});
    }
    const auto below = cast_ray(near, feet + Vec3(0, 0.1, 0), {0, -1, 0}, deck_reach);
    const VolumeId frame = below ? below->volume : VolumeId::world;
    return {frame, world.find_volume(frame)->pose().to_grid(feet)};
}

void set_mode(World& world, Player& player, GameMode mode) {
    player.record.mode = mode;
    if (mode != GameMode::creative) player.record.flying = false;
    world.unsaved.players.insert(player.record.name);
}

Result<> rescue_fallen_players(World& world) {
    for (auto& [name, player] : world.players) {
        if (!player.online() || position_of(world, player).xyz.y >= world_limits.min.y - rescue_depth) continue;
        UNMOOR_LET(spawn, spawn_footing(world));
        place_player(world, player, spawn);
    }
    return {};
}

}  // namespace unmoor
