#include "world/block_ticks.hpp"

#include "world/behaviours.hpp"
#include "world/events.hpp"

namespace unmoor {

namespace {

/// A change can make blocks restless this far off, as a torch does ice.
constexpr int stir_reach = 3;
/// What does not fit in one tick waits for the next.
constexpr i64 searched_cells_per_tick = Sections::cell_count;
constexpr int scheduled_ticks_per_tick = 8192;
/// The rule `random_tick_speed` counts ticks for this many cells.
constexpr int cells_per_random_tick = 4096;

void find_restless_blocks(World& world, VolumeId id, const Volume& volume, const CellBox& box) {
    const CellBlock cells = volume.copy(box, CellBlock::Layers::blocks);
    StateId last = StateId::air;
    bool ticks = false;
    size_t index = 0;
    for (const Cell cell : box) {
        if (const StateId state = cells.states[index++]; std::exchange(last, state) != state) {
            ticks = has_any(world, *volume.content()[state].type, &BlockBehaviour::random_tick);
        }
        if (ticks && is_restless(Site(world, id, cell))) {
            world.ticks.restless[{id, containing<Bricks>(cell)}].set(index_in<Bricks>(cell), true);
        }
    }
}

bool has_random_ticks(const World& world, const Section& section) {
    return std::ranges::any_of(section.blocks.palette(), [&](u16 state) {
        return has_any(world, *(*world.content)[static_cast<StateId>(state)].type, &BlockBehaviour::random_tick);
    });
}

void search_changed_cells(World& world) {
    auto& unsearched = world.ticks.unsearched;
    for (i64 budget = searched_cells_per_tick; budget > 0 && !unsearched.empty();) {
        const auto next = unsearched.extract(unsearched.begin());
        const Section* section = next.key().first == VolumeId::world ? world.terrain.find(next.key().second) : nullptr;
        if (section && !has_random_ticks(world, *section)) continue;
        const Group* group = world.find_group(next.key().first);
        if (group && group->grid.slots_in(next.mapped()).empty()) continue;
        if (const Volume* volume = world.find_volume(next.key().first)) {
            find_restless_blocks(world, next.key().first, *volume, next.mapped());
            budget -= next.mapped().count();
        }
    }
}

void run_scheduled_ticks(World& world) {
    auto& scheduled = world.ticks.scheduled;
    for (int budget = scheduled_ticks_per_tick;
         budget > 0 && !scheduled.empty() && scheduled.begin()->due <= world.record.tick; --budget) {
        const TickLists::ScheduledTick next = scheduled.extract(scheduled.begin()).value();
        Site site(world, next.volume, next.cell);
        if (world.emit(ScheduledTickRequest{site, next.due}).is_taken) continue;
        BlockData data = site.data();
        // A block with no rule for it, such as the stand-in for a missing mod's, keeps its tick until it has one.
        if (data.due != next.due || !has_any(world, site.type(), &BlockBehaviour::scheduled_tick)) continue;
        const bool ready = is_ready_to_tick(site);
        data.due = ready ? 0 : world.record.tick + 1;
        site.store(std::move(data));
        if (ready) on_scheduled_tick(site);
    }
}

void run_random_ticks(World& world) {
    auto& restless = world.ticks.restless;
    if (restless.empty()) return;
    const double draws =
        world.record.rules[rule::random_tick_speed] * double{Bricks::cell_count} / cells_per_random_tick;
    for (auto entry = restless.begin(); entry != restless.end();) {
        const auto [id, pos] = entry->first;
        BrickMask& spots = entry->second;
        Random random(keyed(keyed(world.random_key(), ~raw(id)), cells_of(pos).min));
        for (auto left = static_cast<int>(draws + random.unit()); left > 0; --left) {
            const int spot = random.between(0, Bricks::cell_count - 1);
            if (!spots.test(spot)) continue;
            Site site(world, id, cell_at(pos, spot));
            if (site.knows(0) && is_ready_to_tick(site)) spots.set(spot, on_random_tick(site));
        }
        // Now and then it is checked for having been unloaded or removed.
        const bool gone =
            spots.words == BrickMask().words || (random.chance(0.05) && !Site(world, id, cells_of(pos).min).knows(0));
        entry = gone ? restless.erase(entry) : std::next(entry);
    }
}

}  // namespace

void look_for_restless_blocks(World& world, VolumeId volume, const CellBox& box) {
    const CellBox reach = box.grown(stir_reach).clipped(world.find_volume(volume)->bounds());
    for (const SectionPos pos : containing<Sections>(reach)) {
        CellBox& waiting = world.ticks.unsearched[{volume, pos}];
        waiting = waiting.joined(reach.clipped(cells_of(pos)));
    }
}

void resume_scheduled_ticks(World& world, VolumeId volume, const CellBox& box) {
    const Volume& cells = *world.find_volume(volume);
    const std::vector<Cell> with_data = cells.cells_with_data(box);
    for (const Cell cell : with_data) {
        if (const u64 due = cells.data(cell)->due; due != 0) world.ticks.scheduled.insert({due, volume, cell});
    }
    if (!with_data.empty()) world.emit(BlockDataArrived{volume, with_data});
}

bool may_tick(const World& world, SectionPos pos) {
    const Section& section = *world.terrain.find(pos);
    if (std::ranges::any_of(section.data, [](const auto& entry) { return entry.second.due != 0; })) return true;
    if (!section.fluids.ticking.empty()) return true;
    return (world.columns.find(column_of(pos))->edited & section_bit(pos.y)) != 0 && has_random_ticks(world, section);
}

void tick_blocks(World& world) {
    search_changed_cells(world);
    run_scheduled_ticks(world);
    run_random_ticks(world);
}

bool is_ready_to_tick(const Site& site) {
    if (site.knows(behaviour_reach)) return true;
    for (const SectionPos pos : sections_touching(CellBox::at(site.cell).grown(behaviour_reach))) {
        if (!site.world.terrain.find(pos)) site.world.loader.request(pos, 0);
    }
    return false;
}

}  // namespace unmoor
