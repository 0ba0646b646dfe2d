#include "world/streaming.hpp"

#include <limits>

#include "model/deep_view.hpp"
#include "world/block_state_events.hpp"
#include "world/block_ticks.hpp"
#include "world/events.hpp"
#include "world/islands.hpp"
#include "world/players.hpp"
#include "world/saving.hpp"
#include "world/terrain_events.hpp"

namespace unmoor {
namespace {

/// Few enough that a player who turns away does not leave a long queue behind.
constexpr size_t max_running_columns = 48;
constexpr size_t no_limit = std::numeric_limits<size_t>::max();

void admit_sections(World& world, LoadedColumn& loaded) {
    const bool stale = !loaded.new_column && world.columns.find(loaded.pos) != loaded.lit_from.get();
    loaded.lit_from = nullptr;
    if (loaded.new_column) {
        world.columns.insert(loaded.pos, std::move(loaded.new_column), loaded.column_generated && world.storage);
    }

    std::vector<SectionPos> added;
    for (LoadedColumn::Part& part : loaded.parts) {
        const SectionPos pos{loaded.pos.x, part.y, loaded.pos.z};
        if (world.terrain.find(pos)) continue;
        if (const std::vector<Current>& river = world.columns.find(loaded.pos)->currents;
            cells_of(pos).max.y == sea_level - 1 && river.size() == Column::line_count) {
            part.section->fluids.currents = std::make_shared<const std::vector<Current>>(river);
        }
        // What was generated is saved too, so that no change to the blocks or the generator alters land that has been
        // seen.
        world.terrain.insert(pos, std::move(part.section), (part.generated || part.upgraded) && world.storage);
        world.light.section_added(pos, stale);
        added.push_back(pos);
        world.emit(SectionLoaded{pos});
        if (part.generated || !may_tick(world, pos)) continue;
        look_for_restless_blocks(world, VolumeId::world, cells_of(pos));
        resume_scheduled_ticks(world, VolumeId::world, cells_of(pos));
    }
    world.space.ground_arrived();
    if (loaded.column_generated && world.columns.find(loaded.pos)->edited == 0) return;

    // The summary may have had to guess at these sections.
    std::vector<CellBox> shifted;
    for (const SectionPos pos : added) world.columns.update(world.terrain, cells_of(pos), shifted);
    for (const CellBox& box : shifted) world.light.cells_changed(box);
}

Result<> drain(World& world, bool wait) {
    Result<> outcome;
    while (std::optional<Result<LoadedColumn>> loaded = world.loader.next(wait)) {
        if (!*loaded) {
            outcome = loaded->error();
            continue;
        }
        LoadedColumn& column = **loaded;
        if (column.column_generated && !world.columns.find(column.pos)) {
            const NewColumnRequest request = world.emit(NewColumnRequest{column.pos, wait});
            if (!request.outcome) outcome = request.outcome;
            if (!request.outcome || request.is_held_back) continue;
        }
        if (column.new_column && world.columns.find(column.pos)) {
            // It has come in by `admit_columns` meanwhile, with all of the sections that differ from these.
            column.new_column = nullptr;
            column.column_generated = false;
        }
        const bool is_new_column = (*loaded)->new_column != nullptr;
        admit_sections(world, **loaded);
        if (const Result<> arrived = is_new_column ? load_islands_over(world, (*loaded)->pos) : Result<>(); !arrived) {
            outcome = arrived;
        }
    }
    return outcome;
}

}  // namespace

Result<> load_terrain(World& world, const CellBox& box) {
    // A column that is already under way takes a second round.
    while (!world.terrain.loaded(box)) {
        if (world.get<LoadingBar>().is_set) return fail("that place is not in memory, and cannot be loaded just now");
        for (const SectionPos pos : sections_touching(box)) {
            if (!world.terrain.find(pos)) world.loader.request(pos, 0);
        }
        world.loader.start(no_limit);
        UNMOOR_TRY(drain(world, true));
    }
    return {};
}

Result<bool> load_terrain_near(World& world, std::span<const CellBox> boxes, int margin, size_t budget) {
    std::set<SectionPos> missing;
    for (const CellBox& box : boxes) {
        for (const SectionPos pos : sections_touching(box.grown(margin))) {
            if (!world.terrain.find(pos)) missing.insert(pos);
        }
    }
    const bool is_all = missing.size() <= budget;
    if (!is_all) missing.erase(std::next(missing.begin(), static_cast<i64>(budget)), missing.end());
    for (const SectionPos pos : missing) world.loader.request(pos, 0);
    for (const SectionPos pos : missing) UNMOOR_TRY(load_terrain(world, cells_of(pos)));
    return is_all;
}

Result<> admit_columns(World& world, std::span<LoadedColumn> columns) {
    for (LoadedColumn& column : columns) {
        admit_sections(world, column);
        // Even a world that lives in memory has to keep them, since the generator would not give them again.
        for (const LoadedColumn::Part& part : column.parts) world.terrain.edit({column.pos.x, part.y, column.pos.z});
    }
    for (const LoadedColumn& column : columns) UNMOOR_TRY(load_islands_over(world, column.pos));
    return {};
}

Result<> admit_terrain(World& world) {
    if (!world.options.lockstep) UNMOOR_TRY(drain(world, false));
    world.loader.start(world.options.lockstep ? no_limit : max_running_columns);
    return drain(world, world.options.lockstep);
}

void evict_terrain(World& world) {
    if (!world.light.settle(WorldLight::tick_budget)) return;
    world.emit(FlushRequest{});
    std::vector<std::pair<SectionPos, int>> viewers;
    for (const Actor& player : world.online_players()) {
        viewers.emplace_back(section_of(world, player), player.view_distance);
    }
    std::set<SectionPos> pinned;
    for (const physics::BodyState& body : world.space.awake_bodies()) {
        const CellBox needed = world.space.ground_needed(std::as_const(world.groups).at(body.owner).body);
        for (const SectionPos pos : sections_touching(needed.grown(Sections::side))) pinned.insert(pos);
    }
    for (const Actor& player : world.online_players()) {
        if (!player.active()) continue;
        for (const SectionPos pos : sections_touching(player.pinned_terrain)) pinned.insert(pos);
    }

    std::map<ColumnPos, std::vector<SectionPos>> leaving;
    std::set<ColumnPos> staying;
    for (const SectionPos pos : world.terrain.positions()) {
        const bool watched = std::ranges::any_of(viewers, [&](const auto& viewer) {
            return is_streamed_to(viewer.first, pos, viewer.second, 2 * Sections::side);
        });
        const ColumnPos column = column_of(pos);
        if (watched || pinned.contains(pos) || !is_committed(world, pos) || world.loader.is_loading(column)) {
            staying.insert(column);
        } else {
            leaving[column].push_back(pos);
        }
    }
    for (const auto& [column, sections] : leaving) {
        for (const SectionPos pos : sections) {
            world.terrain.erase(pos);
            world.emit(SectionUnloaded{pos});
        }
        if (!staying.contains(column)) world.columns.erase(column);
    }
}

}  // namespace unmoor
