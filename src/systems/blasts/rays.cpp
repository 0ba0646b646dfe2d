#include "systems/blasts/rays.hpp"

#include "voxel/raycast.hpp"
#include "world/groups.hpp"

namespace unmoor {

std::vector<Cell> cells_reached(const World& world, const Blast& blast, Random& random) {
    const Content& content = *world.content;
    const WorldBounds range = WorldBounds{blast.center, blast.center}.grown(ray_rules.reach(blast.radius) + 1.0);
    const CellBlock cells = world.terrain.copy(cells_of(range), CellBlock::Layers::blocks);
    const std::vector<NamedVolume> volumes = volumes_near(world, range);
    std::vector<WorldBounds> bounds;
    for (const NamedVolume& group : std::span(volumes).subspan(1)) {
        bounds.push_back(world.groups.at(group.id).grid.world_bounds());
    }

    std::vector<Cell> reached;
    std::vector<bool> seen(cells.states.size());
    std::vector<const Volume*> shields;
    const int last = ray_rules.lattice - 1;
    for (const Cell point : CellBox{{0, 0, 0}, {last, last, last}}) {
        if (CellBox{{1, 1, 1}, {last - 1, last - 1, last - 1}}.contains(point)) continue;
        const Vec3 direction = glm::normalize(Vec3(point - Cell{}) - last / 2.0);
        shields.clear();
        for (size_t index = 0; index < bounds.size(); ++index) {
            if (distance_into(bounds[index], blast.center, direction)) shields.push_back(volumes[index + 1].volume);
        }
        double strength = blast.radius * std::lerp(ray_rules.least_strength, ray_rules.most_strength, random.unit());
        for (WorldPos at = blast.center; strength > 0.0; at = at + direction * ray_rules.step) {
            const Cell cell = cell_of(at);
            const int index = cells.index(cell);
            const StateId own = cells.states[index];
            double resistance = own == StateId::air ? -1.0 : content[own].type->resistance;
            for (const Volume* shield : shields) {
                const GridPos aboard = shield->pose().to_grid(at);
                if (is_solid_at(*shield, aboard)) {
                    resistance = std::max<double>(resistance, content[shield->block(cell_of(aboard))].type->resistance);
                }
            }
            if (resistance >= 0.0) strength -= (resistance + ray_rules.padding) * ray_rules.step;
            if (strength > 0.0 && !seen[index] && world_limits.contains(cell)) {
                seen[index] = true;
                reached.push_back(cell);
            }
            strength -= ray_rules.step_cost;
        }
    }
    std::ranges::sort(reached);
    return reached;
}

double share_in_sight(const World& world, const WorldBounds& body, WorldPos from) {
    const std::vector<NamedVolume> volumes = volumes_near(world, body.swept(from - body.center()));
    // Points about half a metre apart, each in the middle of its part of the box.
    const Int3 parts(glm::ceil(body.half_size() * 4.0));
    const CellBox points{Cell{}, Cell{} + (parts - 1)};
    int seen = 0;
    for (const Cell point : points) {
        const WorldPos start = body.min + (body.max - body.min) * ((Vec3(point - Cell{}) + 0.5) / Vec3(parts));
        const double distance = glm::length(from - start);
        const auto hit = distance < 1e-6
                             ? std::nullopt
                             : cast_ray(volumes, start, (from - start) / distance, distance, &Geometry::collision);
        // The block that the blast is in hides nothing.
        if (!hit || bounds_of(CellBox::at(hit->cell)).contains(world.find_volume(hit->volume)->pose().to_grid(from))) {
            ++seen;
        }
    }
    return seen / static_cast<double>(points.count());
}

}  // namespace unmoor
