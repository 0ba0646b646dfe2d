#include "voxel/volume.hpp"

namespace unmoor {

bool is_solid_at(const Volume& volume, GridPos point) {
    const Cell cell = cell_of(point);
    return std::ranges::any_of(volume.content()[volume.block(cell)].geometry->collision,
                               [&](const BlockBox& box) { return box.at(cell).contains(point); });
}

}  // namespace unmoor
