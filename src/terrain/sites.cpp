#include "terrain/sites.hpp"

#include <queue>
#include <set>

#include "terrain/landscape.hpp"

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

/// How far from the sea a start looks for land to live on, and how high over the water it may stand.
constexpr int hinterland = 48;
constexpr int max_spawn_height = 3;
/// Among islands, that land is no higher than this, so that a player does not begin at the foot of a crag.
constexpr int max_hinterland_height = 9;
/// Among islands, a ship can get at least so far from the start.
constexpr int open_sea_at_spawn = 2000;
/// The way to the open sea is sounded in steps of this many blocks, and needs this depth.
constexpr int sea_stride = 32;
constexpr int navigable_depth = 3;

/// Whether a cell has level, dry ground all around it and open sky above.
bool is_safe(const Generator& generator, Cell cell) {
    for (const Cell near : CellBox{cell - Int3(1, 0, 1), cell + Int3(1, 0, 1)}) {
        const Surface surface = generator.surface(near.x, near.z);
        if (surface.flooded || !surface.hospitable || std::abs(surface.ground - cell.y) > 1) return false;
    }
    const SectionPos pos = containing<Sections>(cell);
    const std::unique_ptr<const ColumnPlan> plan = generator.plan(column_of(pos));
    return plan->summarize().height[Column::line_of(cell)] == cell.y &&
           plan->generate(pos.y).block(index_in<Sections>(cell)) == StateId::air;
}

/// Whether the ground along a straight way to the sea stays low, and has no step that is too high to jump.
bool can_be_walked(const Generator& generator, Cell from, Int3 way, int length) {
    int ground = generator.surface(from.x, from.z).ground;
    for (int step = 1; step <= length; ++step) {
        const Cell cell = from + way * step;
        const int next = generator.surface(cell.x, cell.z).ground;
        if (ground > sea_level + max_hinterland_height || std::exchange(ground, next) - next > 1) return false;
    }
    return true;
}

/// Walks from good land toward a sea that is near, and gives the last safe place before the water.
std::optional<Cell> shore_near(const Generator& generator, Cell inland) {
    const auto surface = [&](Cell cell) { return generator.surface(cell.x, cell.z); };
    if (is_far_offshore(generator, inland)) return std::nullopt;
    if (const Surface here = surface(inland); here.zone != Zone::land || !here.hospitable) return std::nullopt;
    for (const Face side : horizontal_faces) {
        const Int3 way = offset_of(side);
        if (surface(inland + way * hinterland).zone != Zone::sea) continue;
        int dry = 0;
        for (Cell next = inland + way; !generator.bed(next.x, next.z); next = next + way) ++dry;
        if (has_one_ocean(generator) && !can_be_walked(generator, inland, way, dry)) continue;
        for (int back = 4; back <= std::min(dry, 8); back += 2) {
            Cell cell = inland + way * (dry - back);
            const Surface there = surface(cell);
            cell.y = there.ground;
            const auto has_crag = [&](Face near) { return surface(cell + offset_of(near) * 6).ground > cell.y + 3; };
            if (has_one_ocean(generator) && std::ranges::any_of(horizontal_faces, has_crag)) continue;
            if (there.zone != Zone::shore || cell.y > sea_level + max_spawn_height) continue;
            if (!is_safe(generator, cell)) continue;
            // The way out is sounded last, because that costs most.
            const Cell offshore = inland + way * hinterland;
            if (!has_one_ocean(generator) || leads_to_open_sea(generator, offshore, open_sea_at_spawn)) return cell;
            break;
        }
    }
    return std::nullopt;
}

}  // namespace

i64 squared_distance_over_ground(Cell a, Cell b) {
    const i64 x = i64{a.x} - b.x;
    const i64 z = i64{a.z} - b.z;
    return x * x + z * z;
}

/// It goes on from the furthest line so far.
bool leads_to_open_sea(const Generator& generator, Cell start, int distance) {
    std::priority_queue<std::pair<i64, Cell>> ahead;
    ahead.emplace(0, start);
    std::set<Cell> seen{start};
    while (!ahead.empty()) {
        const auto [squared, line] = ahead.top();
        ahead.pop();
        if (squared >= i64{distance} * distance) return true;
        if (!is_far_offshore(generator, line)) {
            const std::optional<int> bed = generator.bed(line.x, line.z);
            if (!bed || sea_level - *bed < navigable_depth) continue;
        }
        for (const Face side : horizontal_faces) {
            const Cell next = line + offset_of(side) * sea_stride;
            if (seen.insert(next).second) ahead.emplace(squared_distance_over_ground(next, start), next);
        }
    }
    return false;
}

Cell find_spawn(const Generator& generator) {
    std::optional<Cell> shore;
    search_around({}, hinterland, 128, [&](Cell cell) { return (shore = shore_near(generator, cell)).has_value(); });
    return shore.value_or(Cell{0, std::max(generator.surface(0, 0).ground, sea_level), 0});
}

std::optional<Berth> find_berth(const Generator& generator, int length, int beam, int depth) {
    constexpr int pitch = 3;
    const Cell spawn = find_spawn(generator);
    const Cell land{spawn.x, sea_level, spawn.z};
    const auto landward = [&](Cell middle) {
        return middle == land ? Vec3(1, 0, 0) : glm::normalize(Vec3(land - middle));
    };
    const auto fits = [&](Cell middle) {
        if (generator.surface(middle.x, middle.z).ground > sea_level - depth) return false;
        const Vec3 ahead = landward(middle);
        const Vec3 abeam(ahead.z, 0.0, -ahead.x);
        for (int along = length / 2; along > -length / 2 - pitch; along -= pitch) {
            for (int across = beam / 2; across > -beam / 2 - pitch; across -= pitch) {
                const Cell cell = cell_of(center_of(middle) + ahead * double(along) + abeam * double(across));
                const Surface surface = generator.surface(cell.x, cell.z);
                if (!surface.flooded || surface.ground > sea_level - depth || surface.current != Current()) {
                    return false;
                }
            }
        }
        return true;
    };
    // Outward from dry land, the first place that fits is beside a coast.
    const std::optional<Cell> middle = search_around(land, 8, 512, fits);
    return middle ? std::optional(Berth{*middle, landward(*middle)}) : std::nullopt;
}

}  // namespace unmoor
