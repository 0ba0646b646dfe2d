#include "world/hash.hpp"
#include "base/random.hpp"

#include "world/block_state_events.hpp"
#include "world/mods.hpp"

namespace unmoor {
namespace {

template <class T>
u64 with(u64 hash, const std::vector<T>& values) {
    return hash_bytes(hash, std::as_bytes(std::span(values)));
}

u64 with_data(u64 hash, const Volume& volume, const CellBox& box) {
    for (const Cell cell : volume.cells_with_data(box)) hash = with(keyed(hash, cell), encoded(*volume.data(cell)));
    return hash;
}

}  // namespace

u64 hash_world(World& world) {
    if (world.options.mods) world.options.mods->store(world, true);
    world.emit(FlushRequest{});
    world.emit(ExactLightRequest{});
    world.light.settle();
    u64 hash = with(0, tagged_bytes(whole_record(world)));
    // Unpacked, so that the digest does not depend on the history of a palette.
    for (const SectionPos pos : world.terrain.positions()) {
        const CellBlock cells = world.terrain.copy(cells_of(pos), CellBlock::Layers::all);
        hash = with(with(with(keyed(hash, cells.box.min), cells.states), cells.fluids), cells.lights);
        hash = with_data(hash, world.terrain, cells.box);
        const Section& section = *world.terrain.find(pos);
        section.built.for_each([&](int index) {
            if (section.block(index) != StateId::air) hash = keyed(hash, index);
        });
    }
    for (const auto& [id, group] : world.groups) {
        hash = with(hash, tagged_bytes(whole_record(group)));
        for (const auto& [cell, flame] : group.grid.flames) hash = with(keyed(hash, cell), encoded(flame));
        hash = with_data(hash, group.grid, group.grid.bounds());
        group.grid.for_each_block([&](Cell cell, StateId state) {
            hash = keyed(keyed(keyed(hash, cell), raw(state)), raw(group.grid.kind(cell)));
        });
    }
    for (const auto& [id, summary] : world.stored.groups) {
        hash = with(with(keyed(hash, raw(id)), encoded(summary.pose)), encoded(summary.outline));
    }
    for (const auto& [id, joint] : world.joints.all) hash = with(hash, tagged_bytes(joint.record));
    for (const auto& [id, entity] : world.entities) hash = with(hash, tagged_bytes(whole_record(entity)));
    for (const auto& [name, player] : world.players) hash = with(hash, tagged_bytes(whole_record(player)));
    return hash;
}

}  // namespace unmoor
