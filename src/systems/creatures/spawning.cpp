#include "systems/creatures/spawning.hpp"

#include <numbers>

#include "base/random.hpp"
#include "model/daytime.hpp"
#include "motion/path.hpp"
#include "systems/creatures/habitats.hpp"
#include "world/actors.hpp"

namespace unmoor {

namespace {

/// Metres and ticks.
struct SpawnRules {
    u64 interval = 20;
    int attempts = 3;
    /// From every player, and from the one that it spawns for.
    double nearest = 24.0;
    int furthest = 52;
    int height_range = 20;
    double despawn = 96.0;
    /// The most that may be within `despawn` of a player.
    int animals = 14;
    /// Under the sky, and as many again in caves.
    int hunters = 10;
    /// A hunter that has nobody to hunt and is this far off goes with this chance each time, to make room.
    double idle_distance = 48.0;
    double idle_chance = 1.0 / 60;
    /// Hunters need no light from blocks, and at most this much from the sky at that hour.
    double darkness = 5.0;
    int animal_sky = 12;
};
constexpr SpawnRules spawn_rules;

/// Those that share a limit.
enum class Stock : u8 { animals, night_hunters, cave_hunters };

Stock stock_of(const World& world, const CreatureType& type, Cell cell) {
    return !type.hostile()                       ? Stock::animals
           : world.terrain.light(cell).sky() > 0 ? Stock::night_hunters
                                                 : Stock::cave_hunters;
}

bool suits(const World& world, const CreatureType& type, Stock stock, Cell cell) {
    const WorldVolume& terrain = world.terrain;
    if (!terrain.loaded(CellBox::at(cell).grown(8)) || terrain.fluid(cell)) return false;
    if (!standing_height(terrain, cell, type.height) || stock_of(world, type, cell) != stock) return false;
    // A wide one needs room around that cell too.
    const int spread = static_cast<int>(std::ceil(type.width / 2.0 - 0.5));
    for (const Cell beside : CellBox{cell - Int3(spread, 0, spread), cell + Int3(spread, 0, spread)}) {
        if (beside != cell && !standing_height(terrain, beside, type.height)) return false;
    }
    const BlockState& floor = terrain.content()[terrain.block(cell + offset_of(Face::down))];
    const bool right_floor = type.spawns_on.empty()
                                 ? floor.geometry->collision_is_cube && floor.type->layer == RenderLayer::opaque
                                 : std::ranges::count(type.spawns_on, floor.block) > 0;
    const Light light = terrain.light(cell);
    const double day = daylight(time_of_day(world.record.day_tick));
    return right_floor && (type.hostile() ? light.block() == 0 && light.sky() * day <= spawn_rules.darkness
                                          : light.sky() >= spawn_rules.animal_sky);
}

std::optional<EntityKind> choose_kind(const Content& content, bool hostile, Random& random) {
    std::optional<EntityKind> chosen;
    int total = 0;
    for (size_t id = 1; id < content.entity_kind_count(); ++id) {
        const CreatureType& type = content[static_cast<EntityKind>(id)];
        if (type.hostile() != hostile || type.spawn_weight == 0 || type.spawns) continue;
        total += type.spawn_weight;
        if (random.between(1, total) <= type.spawn_weight) chosen = static_cast<EntityKind>(id);
    }
    return chosen;
}

double distance_to_nearest(std::span<const WorldPos> players, WorldPos at) {
    double nearest = std::numeric_limits<double>::infinity();
    for (const WorldPos player : players) nearest = std::min(nearest, glm::length(player - at));
    return nearest;
}

/// Returns how many it made.
int spawn_herd(World& world, EntityKind kind, Stock stock, Cell around, std::span<const WorldPos> players, int room,
               Random& random) {
    const CreatureType& type = (*world.content)[kind];
    int made = 0;
    int range = spawn_rules.height_range;
    for (int left = std::min(room, random.between((type.herd + 1) / 2, type.herd)); left > 0; --left) {
        Cell cell{around.x + random.between(-3, 3), around.y + range, around.z + random.between(-3, 3)};
        while (cell.y >= around.y - range && !suits(world, type, stock, cell)) --cell.y;
        const GridPos feet =
            corner_of(cell) +
            Vec3(0.5, standing_height(world.terrain, cell, type.height).value_or(cell.y) - cell.y, 0.5);
        if (cell.y < around.y - range || distance_to_nearest(players, in_world(feet)) < spawn_rules.nearest) break;
        spawn_entity(world, kind, {VolumeId::world, feet}).record.look.yaw = random.unit() * 2.0 * std::numbers::pi;
        around.y = cell.y;
        range = 3;
        ++made;
    }
    return made;
}

/// Returns how many it made, which is no more than `most`.
int stock_around(World& world, WorldPos center, std::span<const WorldPos> players, Stock stock, i64 most,
                 Random& random) {
    if (most <= 0) return 0;
    const bool hostile = stock != Stock::animals;
    int room = hostile ? spawn_rules.hunters : spawn_rules.animals;
    for (const ActorId id : world.actor_index.near(WorldBounds{center, center}.grown(spawn_rules.despawn))) {
        if (raw(id) >= player_id_base) continue;
        const Actor& entity = std::as_const(world.entities).at(id);
        if (!(*world.content)[entity.record.kind].lives() || (*world.content)[entity.record.kind].spawns) continue;
        const WorldPos feet = position_of(world, entity);
        const bool near = glm::length(feet - center) <= spawn_rules.despawn;
        if (near && stock_of(world, (*world.content)[entity.record.kind], cell_of(feet + Vec3(0, 0.5, 0))) == stock) {
            --room;
        }
    }
    const int wanted = room = static_cast<int>(std::min<i64>(room, most));
    for (int attempt = 0; attempt < spawn_rules.attempts && room > 0; ++attempt) {
        const Int3 offset{random.between(-spawn_rules.furthest, spawn_rules.furthest), random.between(-8, 8),
                          random.between(-spawn_rules.furthest, spawn_rules.furthest)};
        if (const std::optional<EntityKind> kind = choose_kind(*world.content, hostile, random)) {
            room -= spawn_herd(world, *kind, stock, cell_of(center) + offset, players, room, random);
        }
    }
    return wanted - room;
}

}  // namespace

void spawn_creatures(World& world) {
    if (world.record.tick % spawn_rules.interval != 0) return;
    std::vector<WorldPos> players;
    for (const Actor& player : world.online_players()) {
        players.push_back(position_of(world, player));
    }
    if (players.empty()) return;

    Random random(keyed(world.random_key(), fnv1a("spawning")));
    const bool is_peaceful = world.record.rules.difficulty() == Difficulty::peaceful;
    std::vector<ActorId> strayed;
    i64 room = world.record.rules[rule::max_creatures];
    for (const auto& [id, entity] : world.entities) {
        if (!(*world.content)[entity.record.kind].lives()) continue;
        --room;
        if (entity.record.kept) continue;
        const double distance = distance_to_nearest(players, position_of(world, entity));
        const bool hunts = (*world.content)[entity.record.kind].hostile();
        const bool idle = hunts && distance > spawn_rules.idle_distance;
        if (distance > spawn_rules.despawn || (hunts && is_peaceful) ||
            (idle && random.chance(spawn_rules.idle_chance))) {
            strayed.push_back(id);
        }
    }
    for (const ActorId id : strayed) remove_entity(world, id);

    if (world.record.rules[rule::mob_spawning] == 0) return;

    for (const WorldPos center : players) {
        for (const Stock stock : {Stock::animals, Stock::night_hunters, Stock::cave_hunters}) {
            if (is_peaceful && stock != Stock::animals) continue;
            room -= stock_around(world, center, players, stock, room, random);
        }
    }
    spawn_in_habitats(world, players, room);
}

}  // namespace unmoor
