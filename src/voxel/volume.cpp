#include "voxel/volume.hpp"

namespace unmoor {

std::optional<Flame> Volume::flame(Cell cell) const {
    if (!is_fire(content()[block(cell)])) return std::nullopt;
    const BlockData* kept = data(cell);
    if (!kept) return Flame();
    return Flame{static_cast<u8>(kept->timers.empty() ? 0 : std::clamp(kept->timers[0], 0, Flame::max_age)), kept->due};
}

bool is_solid_at(const Volume& volume, GridPos point) {
    const Cell cell = cell_of(point);
    return std::ranges::any_of(volume.content()[volume.block(cell)].geometry->collision,
                               [&](const BlockBox& box) { return box.at(cell).contains(point); }) &&
           !volume.gives_way(cell);
}

}  // namespace unmoor
