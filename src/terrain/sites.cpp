#include "terrain/sites.hpp"

namespace unmoor {
namespace {

/// The first point that `accept` takes, on square rings of points `step` apart that widen around `center`.
template <class Accept>
std::optional<Cell> search_around(Cell center, int step, int rings, Accept accept) {
    for (int ring = 0; ring <= rings; ++ring) {
        for (int z = -ring; z <= ring; ++z) {
            for (int x = -ring; x <= ring; x += std::abs(z) == ring ? 1 : 2 * ring) {
                if (const Cell cell = center + Int3(x, 0, z) * step; accept(cell)) return cell;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Cell find_spawn(const Generator& generator) {
    const auto is_open = [&](Cell cell) { return generator.surface(cell.x, cell.z).biome == Biome::meadow; };
    const Cell found = search_around({}, 16, 128, is_open).value_or(Cell{});
    const Surface surface = generator.surface(found.x, found.z);
    return {found.x, std::max(surface.ground, sea_level), found.z};
}

std::optional<Cell> find_berth(const Generator& generator, Int3 size) {
    constexpr int pitch = 3;
    const auto is_deep = [&](int x, int z) {
        const Surface surface = generator.surface(x, z);
        return surface.flooded && surface.ground <= sea_level - size.y;
    };
    const auto fits = [&](Cell middle) {
        if (!is_deep(middle.x, middle.z)) return false;
        for (int z = -size.z / 2; z < size.z / 2 + pitch; z += pitch) {
            for (int x = -size.x / 2; x < size.x / 2 + pitch; x += pitch) {
                if (!is_deep(middle.x + x, middle.z + z)) return false;
            }
        }
        return true;
    };
    // Outward from dry land, the first place that fits is beside a coast.
    const Cell land = find_spawn(generator);
    return search_around({land.x, sea_level, land.z}, 8, 768, fits);
}

}  // namespace unmoor
