#include "systems/structure/footings.hpp"

#include "voxel/raycast.hpp"

namespace unmoor {

Footings::Footings(const Grid& grid, std::span<const NamedVolume> others, bool rolls)
    : pose_(grid.pose()), others_(others), rolls_(rolls) {
    const Vec3 down = glm::conjugate(pose_.rotation) * Vec3(0, -1, 0);
    for (const Face face : all_faces) {
        if (glm::dot(down, Vec3(offset_of(face))) > 0.3) undersides_.push_back(face);
    }
}

bool Footings::begin(BrickPos pos) {
    const WorldBounds box = pose_.to_world(bounds_of(cells_of(pos))).grown(rolls_ ? wheel_reach : 2.0 * resting_gap);
    const auto is_near = [&](const NamedVolume& other) {
        const Volume& volume = *other.volume;
        if (other.id != VolumeId::world) return volume.pose().to_world(bounds_of(volume.bounds())).overlaps(box);
        const CellBlock ground = volume.copy(cells_of(box), CellBlock::Layers::blocks);
        return std::ranges::any_of(ground.states, [](StateId state) { return state != StateId::air; });
    };
    near_.clear();
    std::ranges::copy_if(others_, std::back_inserter(near_), is_near);
    return !near_.empty();
}

/// It tries the middle, the edges and the corners of the side.
std::optional<RestingPlace> Footings::under_side(Cell cell, const BlockState& block, Face side) const {
    const GridBounds box = block.geometry->extent.at(cell).grown(-0.03);
    const int axis = axis_of(side);
    for (const double u : {0.0, -1.0, 1.0}) {
        for (const double v : {0.0, -1.0, 1.0}) {
            Vec3 toward(offset_of(side));
            toward[(axis + 1) % 3] = u;
            toward[(axis + 2) % 3] = v;
            const WorldPos under =
                pose_.to_world(box.center() + toward * box.half_size()) - Vec3(0, resting_gap + 0.03, 0);
            for (const auto& [id, other] : near_) {
                const GridPos there = other->pose().to_grid(under);
                if (is_solid_at(*other, there)) return RestingPlace{id, cell_of(there), under};
            }
        }
    }
    return std::nullopt;
}

std::optional<RestingPlace> Footings::under_wheel(Cell cell) const {
    const WorldPos mount = pose_.to_world(center_of(cell));
    const Vec3 down = pose_.rotation * Vec3(0, -1, 0);
    const std::optional<RayHit> hit = cast_ray(near_, mount, down, wheel_reach, &Geometry::collision);
    if (!hit) return std::nullopt;
    return RestingPlace{hit->volume, hit->cell, mount + down * hit->distance};
}

}  // namespace unmoor
