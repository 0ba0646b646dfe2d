#include "model/cover.hpp"

#include "voxel/column.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {
namespace {

std::optional<Cover> cover_in_world(const WorldVolume& world, Cell bottom) {
    const Content& content = world.content();
    const SectionPos lowest = containing<Sections>(bottom);
    for (SectionPos pos{lowest.x, highest_section, lowest.z}; pos.y >= std::max(lowest.y, lowest_section); --pos.y) {
        const Section* section = world.find(pos);
        if (!section || (section->uniform() && section->value(0) == CellValue())) continue;
        const CellBox cells = cells_of(pos);
        for (Cell cell{bottom.x, cells.max.y, bottom.z}; cell.y >= std::max(cells.min.y, bottom.y); --cell.y) {
            const CellValue value = section->value(index_in<Sections>(cell));
            const BlockState& block = content[value.state];
            if (!value.fluid && !block.collides()) continue;
            const double surface =
                value.fluid ? value.fluid.level() / (content[value.fluid.id()].max_level + 1.0) : 0.0;
            const double top = block.collides() ? std::min(block.geometry->extent.max.y, 1.0F) : 0.0;
            return Cover{VolumeId::world, cell, cell.y + std::max(surface, top)};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<Cover> cover_over(const WorldVolume& world, std::span<const NamedVolume> groups, WorldPos bottom) {
    std::optional<Cover> best = cover_in_world(world, cell_of(bottom));
    const auto at_height = [&](double y) { return WorldPos(bottom.xyz.x, y, bottom.xyz.z); };
    const bool on_fluid = best && world.fluid(best->cell);
    for (const NamedVolume& group : groups) {
        // An open boat keeps the sea out, and lets the rain in.
        const Volume& hull = *group.volume;
        if (on_fluid && best && hull.pool_at(cell_of(hull.pose().to_grid(at_height(best->height))))) best.reset();
    }
    for (const NamedVolume& group : groups) {
        if (!group.volume->stops_entities()) continue;
        const WorldBounds bounds = group.volume->pose().to_world(bounds_of(group.volume->bounds()));
        const WorldPos top = at_height(bounds.max.xyz.y + 0.5);
        const double floor = std::max(bounds.min.xyz.y, best ? best->height : bottom.xyz.y);
        if (floor > bounds.max.xyz.y || !bounds.contains(at_height(floor))) continue;
        if (const auto hit = cast_ray({&group, 1}, top, {0, -1, 0}, top.xyz.y - floor, &Geometry::collision)) {
            best = {group.id, hit->cell, top.xyz.y - hit->distance};
        }
    }
    return best;
}

}  // namespace unmoor
