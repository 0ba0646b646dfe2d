#include "systems/creatures/senses.hpp"

#include "motion/fluid_sample.hpp"
#include "voxel/raycast.hpp"
#include "world/actors.hpp"
#include "world/groups.hpp"
#include "world/sea_query.hpp"

namespace unmoor {

double gap_between(const WorldBounds& a, const WorldBounds& b) {
    return glm::length(glm::max(glm::max(a.min - b.max, b.min - a.max), 0.0));
}

WorldPos eye_of(const World& world, const Actor& actor) {
    const WorldPos feet = position_of(world, actor);
    return actor.is_player() ? eye_above(feet) : feet + Vec3(0, (*world.content)[actor.record.kind].height * 0.85, 0);
}

void face_toward(const World& world, Actor& creature, WorldPos point) {
    const Vec3 line = point - eye_of(world, creature);
    if (glm::length(line) > 1e-6) creature.record.look = Look::along(line);
}

bool is_under_fluid(const World& world, WorldPos point) {
    if (is_sea_rough_near(world, point.xyz.y, 0.0)) return sample_fluid_at(world, point).fluid != nullptr;
    if (!world.groups.empty()) {
        const std::vector<NamedVolume> near = volumes_near(world, {point, point});
        if (near.size() > 1) return sample_fluid_at(near, point).fluid != nullptr;
    }
    const Cell cell = cell_of(point);
    const Fluid fluid = world.terrain.fluid(cell);
    return fluid && point.xyz.y - cell.y < surface_height(fluid, world.terrain.fluid(cell + one_up));
}

bool is_in_water(const World& world, const Actor& actor) {
    constexpr double knee = 0.5;
    const double middle = bounds_of(world, actor).half_size().y;
    const bool swims = !actor.is_player() && (*world.content)[actor.record.kind].medium == Medium::water;
    return is_under_fluid(world, position_of(world, actor) + Vec3(0, swims ? middle : std::min(middle, knee), 0));
}

bool can_see(const World& world, const Actor& creature, const Actor& other) {
    const WorldPos eye = eye_of(world, creature);
    const Vec3 line = eye_of(world, other) - eye;
    const double length = glm::length(line);
    return length < 1e-6 || !cast_ray(volumes_near(world, WorldBounds{eye, eye}.swept(line)), eye, line / length,
                                      length, &Geometry::collision);
}

std::optional<Click> click_on(const World& world, const Actor& creature, VolumeId volume, Cell cell) {
    const Volume* cells = world.find_volume(volume);
    if (!cells) return std::nullopt;
    const GridPos eye = cells->pose().to_grid(eye_of(world, creature));
    // The nearest point of the cell, so that a block which is set into a floor or a wall is not hidden by the rest.
    const GridBounds inner = bounds_of(CellBox::at(cell)).grown(-0.02);
    const GridPos point(glm::clamp(eye.xyz, inner.min.xyz, inner.max.xyz));
    const double length = glm::length(point - eye);
    const Vec3 way = length < 1e-6 ? Vec3(0, -1, 0) : (point - eye) / length;
    const std::optional<RayHit> hit = cast_in({volume, cells}, eye, way, length, &Geometry::collision);
    if (hit && hit->cell != cell) return std::nullopt;
    return Click{cell, hit ? hit->face : nearest_face(-way), point, way};
}

std::vector<const Actor*> look_around(const World& world, const Actor& creature, const ActorFilter& filter) {
    // Each costs a ray.
    constexpr size_t most_seen = 16;
    const CreatureType& type = (*world.content)[creature.record.kind];
    const WorldBounds body = bounds_of(world, creature);
    std::vector<std::tuple<double, ActorId, const Actor*>> near;
    const auto consider = [&](const Actor& other) {
        const double gap = gap_between(body, bounds_of(world, other));
        if (&other != &creature && other.active() && gap <= type.sight) near.emplace_back(gap, other.record.id, &other);
    };
    for (const Actor& player : world.online_players()) {
        if (filter.players && !(type.hostile() && player.record.mode == GameMode::creative)) consider(player);
    }
    if (filter.all_creatures || !filter.kinds.empty()) {
        for (const ActorId id : world.actor_index.near(body.grown(type.sight))) {
            const Actor* other = world.entities.get(id);
            if (other && ((filter.all_creatures && (*world.content)[other->record.kind].lives()) ||
                          std::ranges::count(filter.kinds, other->record.kind) > 0)) {
                consider(*other);
            }
        }
    }
    std::ranges::sort(near);
    near.resize(std::min(near.size(), most_seen));
    std::vector<const Actor*> seen;
    for (const auto& [gap, id, other] : near) {
        if (can_see(world, creature, *other)) seen.push_back(other);
    }
    return seen;
}

}  // namespace unmoor
