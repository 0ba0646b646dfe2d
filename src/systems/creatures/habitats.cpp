#include "systems/creatures/habitats.hpp"

#include <numbers>

#include "model/daytime.hpp"
#include "model/entity_view.hpp"
#include "world/actors.hpp"

namespace unmoor {
namespace {

/// Metres.
struct HabitatRules {
    /// A kind with this weight tries a place in each second, and one with less does so less often.
    double full_weight = 10.0;
    /// From every player; and along each axis from the one that it spawns for.
    double nearest = 24.0;
    int furthest = 52;
    int height_range = 40;
    /// Those within this distance count toward the limit. Further off they despawn.
    double counted = 96.0;
};
constexpr HabitatRules habitat_rules;

bool is_between(double value, const std::array<double, 2>& range) {
    return value >= range[0] && value <= range[1];
}

/// Where its feet would be in a cell, if its medium, its floor and the light there suit it, and it has room.
std::optional<WorldPos> feet_in_habitat(const World& world, const CreatureType& type, const SpawnPlaces& places,
                                        Cell cell) {
    const WorldVolume& terrain = world.terrain;
    const Content& content = *world.content;
    const WorldPos feet(cell.x + 0.5, cell.y, cell.z + 0.5);
    if (type.medium == Medium::land) {
        const BlockState& floor = content[terrain.block(cell - one_up)];
        const bool is_right = type.spawns_on.empty()
                                  ? floor.geometry->collision_is_cube && floor.type->layer == RenderLayer::opaque
                                  : std::ranges::count(type.spawns_on, floor.block) > 0;
        if (!is_right) return std::nullopt;
    }
    const WorldBounds body = bounds_of(type, feet).grown(-0.01);
    if (!world_limits.contains(cells_of(body)) || !terrain.loaded(cells_of(body).grown(8))) return std::nullopt;
    const Light light = terrain.light(cell);
    const double day = daylight(time_of_day(world.record.day_tick));
    if (!is_between(std::max<double>(light.block(), std::round(light.sky() * day)), places.light)) return std::nullopt;
    for (const Cell each : cells_of(body)) {
        const CellValue value = terrain.value(each);
        if (content[value.state].collides() || content[value.state].damage > 0 ||
            static_cast<bool>(value.fluid) != (type.medium == Medium::water) || content[value.fluid.id()].damage > 0) {
            return std::nullopt;
        }
    }
    return world.group_index.near(body).empty() ? std::optional(feet) : std::nullopt;
}

/// A place in the line of cells through `around`, and at most `range` above or below it.
std::optional<WorldPos> find_habitat(const World& world, const CreatureType& type, const SpawnPlaces& places,
                                     Cell around, int range, Random& random) {
    if (!world_limits.contains(Cell{around.x, 0, around.z})) return std::nullopt;
    const Surface surface = world.generator->surface(around.x, around.z);
    if (!places.biomes.empty() && std::ranges::count(places.biomes, surface.biome) == 0) return std::nullopt;
    const int top = surface.flooded ? sea_level : surface.ground;
    const int low = std::max(around.y - range, static_cast<int>(std::ceil(top - places.depth[1])));
    const int high = std::min(around.y + range, static_cast<int>(std::floor(top - places.depth[0])));
    if (low > high) return std::nullopt;
    const int first = random.between(0, high - low);
    for (int tried = 0; tried <= high - low; ++tried) {
        const Cell cell{around.x, high - (first + tried) % (high - low + 1), around.z};
        if (const std::optional<WorldPos> feet = feet_in_habitat(world, type, places, cell)) return feet;
    }
    return std::nullopt;
}

/// Returns how many it made.
int spawn_in_habitat(World& world, EntityKind kind, const SpawnPlaces& places, WorldPos center,
                     std::span<const WorldPos> players, i64 room, Random& random) {
    const HabitatRules& rules = habitat_rules;
    const CreatureType& type = (*world.content)[kind];
    i64 vacant = places.limit;
    for (const ActorId id : world.actor_index.near(WorldBounds{center, center}.grown(rules.counted))) {
        const Actor* other = std::as_const(world.entities).get(id);
        if (other && other->record.kind == kind) --vacant;
    }
    const i64 wanted = std::min({room, vacant, i64{random.between((type.herd + 1) / 2, type.herd)}});
    Cell around = cell_of(center) + Int3{random.between(-rules.furthest, rules.furthest), 0,
                                         random.between(-rules.furthest, rules.furthest)};
    const int spread = 2 + static_cast<int>(std::ceil(type.width));
    int made = 0;
    for (; made < wanted; ++made) {
        const std::optional<WorldPos> feet =
            find_habitat(world, type, places, around, made == 0 ? rules.height_range : spread, random);
        if (!feet) break;
        const auto is_near = [at = *feet](WorldPos player) { return glm::length(player - at) < habitat_rules.nearest; };
        if (std::ranges::any_of(players, is_near)) break;
        spawn_entity(world, kind, {VolumeId::world, GridPos(feet->xyz)}).record.look.yaw =
            random.unit() * 2.0 * std::numbers::pi;
        around = cell_of(*feet) + Int3{random.between(-spread, spread), 0, random.between(-spread, spread)};
    }
    return made;
}

}  // namespace

void spawn_in_habitats(World& world, std::span<const WorldPos> players, i64 room) {
    Random random(keyed(world.random_key(), fnv1a("habitats")));
    for (size_t id = 1; id < world.content->entity_kind_count(); ++id) {
        const auto kind = static_cast<EntityKind>(id);
        const CreatureType& type = (*world.content)[kind];
        if (!type.spawns || (type.hostile() && world.record.rules.difficulty() == Difficulty::peaceful)) continue;
        for (const WorldPos center : players) {
            if (room <= 0 || !random.chance(type.spawn_weight / habitat_rules.full_weight)) continue;
            room -= spawn_in_habitat(world, kind, *type.spawns, center, players, room, random);
        }
    }
}

}  // namespace unmoor
