#include "voxel/currents.hpp"

namespace unmoor {

Vec3 flow_at(const Volume& volume, Cell cell) {
    const Content& content = volume.content();
    const CellValue own = volume.value(cell);
    if (!own.fluid) return Vec3(0.0);
    if (content[own.fluid.id()].is_source()) return volume.river(cell);

    const Geometry& form = *content[own.state].geometry;
    const CellValue below = volume.value(cell + offset_of(Face::down));
    const bool falls = passes(form, *content[below.state].geometry, Face::down);
    Vec3 way(0.0, falls && !content[below.fluid.id()].is_source() ? -1.0 : 0.0, 0.0);
    for (const Face side : horizontal_faces) {
        const CellValue next = volume.value(cell + offset_of(side));
        if (!passes(form, *content[next.state].geometry, side)) continue;
        // Where it ends, it is taken to slope on as it did.
        way += Vec3(offset_of(side)) * (next.fluid ? own.fluid.level() - next.fluid.level() : falls ? 0.0 : 1.0);
    }
    return way == Vec3(0.0) ? way : glm::normalize(way);
}

}  // namespace unmoor
