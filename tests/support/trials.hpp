#pragma once

#include "support/worlds.hpp"
#include "world/streaming.hpp"
#include "world/world.hpp"

namespace unmoor::test {

/// Whether so many hits in so many trials are within four standard deviations of that chance.
inline testing::AssertionResult has_chance(i64 hits, i64 trials, double chance) {
    const double expected = chance * static_cast<double>(trials);
    if (std::abs(static_cast<double>(hits) - expected) <= 4.0 * std::sqrt(expected * (1.0 - chance))) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << hits << " of " << trials << ", where " << expected << " were expected";
}

/// A loaded place high over the middle of a biome of the generated terrain.
inline Cell sky_over_biome(World& world, std::string_view biome) {
    for (int step = 0;; ++step) {
        const Cell cell{step % 200 * 160, 400, step / 200 * 160};
        const auto is_inside = [&](Face face) {
            const Cell near = cell + offset_of(face) * 24;
            return world.generator->surface(near.x, near.z).biome == biome;
        };
        if (!std::ranges::all_of(all_faces, is_inside)) continue;
        ok(load_terrain(world, CellBox::at(cell).grown(24)));
        return cell;
    }
}

inline i64 count_blocks(const Volume& volume, const CellBox& box, std::string_view name) {
    return std::ranges::count_if(volume.copy(box, CellBlock::Layers::blocks).states,
                                 [&](StateId state) { return content()[state].type->name == name; });
}

inline i64 count_items(const World& world) {
    i64 count = 0;
    for (const auto& [id, entity] : world.entities) {
        count += entity.record.kind == EntityKind::item ? entity.record.stack.count : 0;
    }
    return count;
}

inline double wear_of(const Volume& volume, Cell cell) {
    return volume.data(cell) ? volume.data(cell)->wear : 0.0;
}

/// A group that stays where it is put.
inline Group& hover(World& world, CellBox box, std::string_view description) {
    Group& group = build(world, box, description);
    drive(world, group, Velocity());
    return group;
}

}  // namespace unmoor::test
