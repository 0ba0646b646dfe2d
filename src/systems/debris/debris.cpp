#include "systems/debris/debris.hpp"

#include "systems/debris/strays.hpp"
#include "world/events.hpp"
#include "world/groups.hpp"

namespace unmoor {

namespace {

void list_group(World& world, const GroupRecord& record, bool has_just_settled) {
    auto& lists = world.get<DebrisLists>();
    if (record.debris && !record.asleep) {
        lists.awake_debris.insert(record.id);
    } else {
        lists.awake_debris.erase(record.id);
    }
    if (has_just_settled && record.debris) lists.sleeping_debris.emplace(record.slept_at, record.id);
    if (has_just_settled && record.stray) lists.sleeping_strays.emplace(record.slept_at, record.id);
}

/// A small part that something violent broke off is debris, or breaks if there is too much of that.
void limit_small_parts(World& world, PartCutOff& part) {
    // One without a body lasts only a tick, and needs no bounds.
    if (part.fate != PartCutOff::Fate::comes_loose || !part.has_body ||
        std::ssize(part.cells) > world.record.rules[rule::debris_blocks]) {
        return;
    }
    const Reason reason = part.cause.reason;
    // What fire lets fall is no debris, and is kept within the same bounds.
    if (reason == Reason::fire && std::ssize(world.moved) >= world.record.rules[rule::max_awake_debris]) {
        part.fate = PartCutOff::Fate::breaks;
    }
    if (reason != Reason::blast && reason != Reason::collapse && reason != Reason::impact) return;
    if (!has_room_for_debris(world)) part.fate = PartCutOff::Fate::breaks;
    part.def.debris = true;
    part.def.stray = part.def.ownership.counts = false;
}

}  // namespace

bool holds_items(const Grid& grid) {
    return std::ranges::any_of(grid.cells_with_data(grid.bounds()),
                               [&](Cell cell) { return !grid.data(cell)->slots.empty(); });
}

bool has_room_for_debris(const World& world, i64 coming) {
    return std::ssize(world.get<DebrisLists>().awake_debris) + coming < world.record.rules[rule::max_awake_debris];
}

void crumble_debris(World& world) {
    auto& sleepers = world.get<DebrisLists>().sleeping_debris;
    if (sleepers.empty()) return;
    const auto lifetime = static_cast<u64>(world.record.rules[rule::debris_lifetime]);
    while (!sleepers.empty() && sleepers.begin()->first + lifetime <= world.record.tick) {
        const auto [since, id] = sleepers.extract(sleepers.begin()).value();
        const Group* group = world.find_group(id);
        if (group && group->record.debris && group->record.asleep && group->record.slept_at == since &&
            !holds_items(group->grid)) {
            remove_group(world, id);
        }
    }
}

void install_debris(Registry& registry) {
    registry.rules.insert(registry.rules.end(),
                          {rule::debris_blocks, rule::debris_lifetime, rule::max_awake_debris, rule::stray_lifetime});
    registry.every_tick(Phase::after_physics, "crumble_debris", crumble_debris);
    registry.every_tick(Phase::after_physics, "return_strays", return_strays);
    registry.listen<PartCutOff>(limit_small_parts);
    registry.listen<GroupAdded>([](World& world, GroupAdded& event) {
        const GroupRecord& record = std::as_const(world.groups).at(event.group).record;
        list_group(world, record, record.asleep);
    });
    registry.listen<GroupRestChanged>(
        [](World& world, GroupRestChanged& event) { list_group(world, event.group.record, event.fell_asleep); });
    registry.listen<GroupRemoved>(
        [](World& world, GroupRemoved& event) { world.get<DebrisLists>().awake_debris.erase(event.group); });
}

}  // namespace unmoor
