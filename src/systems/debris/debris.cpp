#include "sim/groups/debris.hpp"

#include "sim/groups/groups.hpp"

namespace unmoor {

bool holds_items(const Grid& grid) {
    return std::ranges::any_of(grid.cells_with_data(grid.bounds()),
                               [&](Cell cell) { return !grid.data(cell)->slots.empty(); });
}

bool has_room_for_debris(const World& world, i64 coming) {
    return std::ssize(world.awake_debris) + coming < world.record.rules[Rule::max_awake_debris];
}

void crumble_debris(World& world) {
    auto& sleepers = world.sleeping_debris;
    if (sleepers.empty()) return;
    const auto lifetime = static_cast<u64>(world.record.rules[Rule::debris_lifetime]);
    while (!sleepers.empty() && sleepers.begin()->first + lifetime <= world.record.tick) {
        const auto [since, id] = sleepers.extract(sleepers.begin()).value();
        const Group* group = world.find_group(id);
        if (group && group->record.debris && group->record.asleep && group->record.slept_at == since &&
            !holds_items(group->grid)) {
            remove_group(world, id);
        }
    }
}

}  // namespace unmoor
