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

std::optional<Berth> find_berth(const Generator& generator, int length, int beam, int depth) {
    constexpr int pitch = 3;
    const Cell spawn = find_spawn(generator);
    const Cell land{spawn.x, sea_level, spawn.z};
    const auto landward = [&](Cell middle) {
        return middle == land ? Vec3(1, 0, 0) : glm::normalize(Vec3(land - middle));
    };
    const auto fits = [&](Cell middle) {
        const Vec3 ahead = landward(middle);
        const Vec3 abeam(ahead.z, 0.0, -ahead.x);
        for (int along = length / 2; along > -length / 2 - pitch; along -= pitch) {
            for (int across = beam / 2; across > -beam / 2 - pitch; across -= pitch) {
                const Cell cell = cell_of(center_of(middle) + ahead * double(along) + abeam * double(across));
                const Surface surface = generator.surface(cell.x, cell.z);
                if (!surface.flooded || surface.ground > sea_level - depth) return false;
            }
        }
        return true;
    };
    // Outward from dry land, the first place that fits is beside a coast.
    const std::optional<Cell> middle = search_around(land, 8, 512, fits);
    return middle ? std::optional(Berth{*middle, landward(*middle)}) : std::nullopt;
}

}  // namespace unmoor
