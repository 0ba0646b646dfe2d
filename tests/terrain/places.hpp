#pragma once

#include "support/worlds.hpp"

namespace unmoor::test {

inline std::unique_ptr<const Generator> landscape(u64 seed) {
    return ok(Generator::create("terrain", seed, content()));
}

/// Up to `count` cells just over the ground, `step` apart and nearest the origin first, whose surface `accept` takes.
template <class Accept>
std::vector<Cell> find_places(const Generator& generator, int step, size_t count, Accept accept) {
    std::vector<Cell> found;
    for (int ring = 0; ring < 90; ++ring) {
        for (const Cell spot : CellBox{{-ring, 0, -ring}, {ring, 0, ring}}) {
            if (std::max(std::abs(spot.x), std::abs(spot.z)) != ring) continue;
            const Surface surface = generator.surface(spot.x * step, spot.z * step);
            if (accept(surface)) found.push_back({spot.x * step, surface.ground, spot.z * step});
            if (found.size() == count) return found;
        }
    }
    return found;
}

inline Cell find_biome(const Generator& generator, std::string_view name) {
    return find_places(generator, 64, 1, [&](const Surface& surface) { return surface.biome == name; }).at(0);
}

/// The steps through leaves from each leaf to the nearest log, for those that have such a way.
inline std::map<Cell, int> steps_to_a_log(const std::set<Cell>& logs, const std::set<Cell>& leaves) {
    std::map<Cell, int> steps;
    std::vector<Cell> front(logs.begin(), logs.end());
    for (int step = 1; !front.empty(); ++step) {
        for (const Cell cell : std::exchange(front, {})) {
            for (const Face face : all_faces) {
                const Cell next = cell + offset_of(face);
                if (leaves.contains(next) && steps.emplace(next, step).second) front.push_back(next);
            }
        }
    }
    return steps;
}

}  // namespace unmoor::test
